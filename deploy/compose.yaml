# Warroom on PostgreSQL, for a proxy on this machine. Put WARROOM_URL and DATABASE_PASSWORD (letters and digits) in deploy/.env.
services:
  warroom:
    build: { context: .., dockerfile: deploy/Dockerfile }
    command: ["serve", "--url", "${WARROOM_URL:?}", "--listen", "0.0.0.0", "--no-host-link"]
    environment:
      DATABASE_URL: postgres://warroom:${DATABASE_PASSWORD:?}@database/warroom
    ports: ["127.0.0.1:8000:8000"]
    volumes: ["backups:/data"]
    depends_on:
      database: { condition: service_healthy }
    restart: unless-stopped
  database:
    image: postgres:17
    environment:
      POSTGRES_USER: warroom
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD:?}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "warroom"]
      interval: 3s
    restart: unless-stopped
volumes:
  backups:
  database:
