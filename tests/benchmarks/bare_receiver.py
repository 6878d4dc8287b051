"""The yardstick for acknowledgements: gidgethub on aiohttp, verifying and routing each event, and storing nothing."""

import os
import socket

from aiohttp import web
from gidgethub.routing import Router
from gidgethub.sansio import Event

router = Router()


@router.register("issues", action="opened")
async def opened(event):
    pass


async def receive(request):
    event = Event.from_http(request.headers, await request.read(), secret=os.environ["WEBHOOK_SECRET"])
    await router.dispatch(event)
    return web.Response()


if __name__ == "__main__":
    app = web.Application()
    app.add_routes([web.post("/webhook", receive)])
    listener = socket.create_server(("127.0.0.1", 0), backlog=1024)
    print(listener.getsockname()[1], flush=True)
    web.run_app(app, sock=listener, backlog=1024, access_log=None, print=None)
