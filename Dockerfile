# Any image with Python 3.11 or later, its venv module and glibc will do.
ARG BASE_IMAGE=docker.io/library/python:3.11-slim-bookworm

FROM ${BASE_IMAGE} AS build
WORKDIR /src
COPY requirements.txt .
RUN python3 -m venv /opt/tf-triage \
 && /opt/tf-triage/bin/pip install --no-cache-dir --require-hashes -r requirements.txt
COPY . .
RUN /opt/tf-triage/bin/pip install --no-cache-dir --no-deps .

FROM ${BASE_IMAGE}
RUN useradd --uid 10001 --user-group --no-create-home --home-dir /data --shell /usr/sbin/nologin tf-triage \
 && install -d -o tf-triage -g tf-triage -m 0700 /data
COPY --from=build /opt/tf-triage /opt/tf-triage
ENV PATH=/opt/tf-triage/bin:$PATH PYTHONUNBUFFERED=1 HOST=0.0.0.0 PORT=3000
USER 10001:10001

# The SQLite database, and the credentials that the first-run page stores, go in the working directory.
WORKDIR /data
VOLUME /data
EXPOSE 3000
HEALTHCHECK --interval=15s --timeout=5s --start-period=30s \
  CMD ["python3", "-c", "import http.client, os; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['PORT'])); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["tf-triage"]
CMD ["serve"]
