# PostgreSQL and two replicas behind one port. See docs/operating/deployment.md.
name: tf-triage

services:
  bot:
    build: .
    image: tf-triage
    pull_policy: build
    restart: unless-stopped
    stop_grace_period: 30s
    deploy:
      replicas: 2
    environment:
      DATABASE_URL: postgresql://tf_triage@database/tf_triage
      PGPASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database, in .env}
      # These are passed on only where the shell or .env sets them.
      PUBLIC_URL:
      GITHUB_API_URL:
      APP_ID:
      PRIVATE_KEY:
      WEBHOOK_SECRET:
      MODEL_URL:
      MODEL_NAME:
      MODEL_API_KEY:
      MODEL_DAILY_CALLS:
    volumes:
      - credentials:/data
    depends_on:
      database:
        condition: service_healthy

  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: tf_triage
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database, in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username tf_triage
      interval: 2s
      retries: 30

  proxy:
    image: nginx:stable-alpine
    restart: unless-stopped
    ports:
      - ${PORT:-3000}:3000
    configs:
      - source: proxy
        target: /etc/nginx/conf.d/default.conf
    depends_on:
      - bot

configs:
  proxy:
    content: |
      # A name in a variable is looked up again, so the proxy follows replicas as they come and go.
      resolver 127.0.0.11 valid=5s ipv6=off;
      server {
        listen 3000;
        access_log off; # the first-run link carries a token
        client_max_body_size 25m;
        location = /metrics { return 404; }
        location / {
          set $$replicas bot:3000;
          proxy_pass http://$$replicas;
          proxy_set_header Host $$http_host;
          proxy_connect_timeout 2s;
          # A webhook is safe to repeat, so the other replica gets it when one fails.
          proxy_next_upstream error timeout http_503 non_idempotent;
        }
      }

volumes:
  credentials:
  database:
