"""Routes about the App itself."""

from datetime import UTC, datetime

from tests.fake_github import shapes
from tests.fake_github.routing import Refusal, found, invalid, route


@route("GET /app", needs="jwt", gives="Integration")
def app(call):
    return shapes.app(call.world)


@route("POST /app-manifests/{code}/conversions", needs=None, gives="AppManifestsCodeConversionsPostResponse201")
def convert_manifest(call, code):
    if code not in call.world.manifest_codes:
        raise Refusal(404, "Not Found")
    call.world.manifest_codes.remove(code)
    call.status, app = 201, call.world.app
    secrets = {"client_secret": "client-secret", "webhook_secret": app.webhook_secret, "pem": app.private_key}
    return shapes.app(call.world) | secrets


@route("GET /app/hook/config", needs="jwt", gives="WebhookConfig")
def hook_config(call):
    url = call.world.webhooks.url
    config = {"content_type": "json", "insecure_ssl": "0", "url": url() if callable(url) else found(url)}
    return config | ({"secret": "********"} if call.world.app.webhook_secret else {})


@route("GET /app/hook/deliveries", needs="jwt", gives="HookDeliveryItem")
def deliveries(call):
    finished = [it for it in reversed(call.world.webhooks.deliveries) if it.status is not None]
    cursor = call.http.query.get("cursor")
    start = next((index for index, it in enumerate(finished) if f"v1_{it.id}" == cursor), 0)
    end = start + call.page_size
    if end < len(finished):
        call.link(next={"cursor": f"v1_{finished[end].id}"})
    return [shapes.delivery(it) for it in finished[start:end]]


@route("POST /app/hook/deliveries/{id}/attempts", needs="jwt", status=202)
def redeliver(call, id):
    webhooks = call.world.webhooks
    delivery = next((it for it in webhooks.deliveries if it.id == id), None)
    if delivery is None:
        raise invalid("delivery_id")
    webhooks.repeat(delivery)
    return {}


@route("GET /app/installations", needs="jwt", gives="Installation")
def installations(call):
    return [shapes.installation(it) for it in call.page(list(call.world.installations.values()))]


@route("GET /app/installations/{id}", needs="jwt", gives="Installation")
def installation(call, id):
    return shapes.installation(found(call.world.installations.get(id)))


@route("GET {repo}/installation", needs="jwt", gives="Installation")
def repository_installation(call):
    return shapes.installation(found(call.repo.installation))


@route("POST /app/installations/{id}/access_tokens", needs="jwt", gives="InstallationToken", status=201)
def access_token(call, id):
    installation = found(call.world.installations.get(id))
    if installation.suspended_at:
        raise Refusal(403, "This installation has been suspended")
    token = installation.mint_token()
    return {"token": token, "expires_at": shapes.time(datetime.fromtimestamp(installation.tokens[token], UTC))}


@route("GET /installation/repositories", needs="token", gives="InstallationRepositoriesGetResponse200")
def installation_repositories(call):
    repos = [repo for repo in call.installation.repos if not repo.deleted]
    return {"total_count": len(repos), "repositories": [shapes.repository(repo) for repo in call.page(repos)]}
