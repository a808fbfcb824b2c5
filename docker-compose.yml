# Needs Docker Compose 2.24 or later.
x-logging: &logging # Docker keeps a log without limit unless it is told one.
  driver: json-file
  options:
    max-size: 10m
    max-file: "3"

services:
  bot:
    build: .
    command: [boxcars, run, --stay] # On a bad token it waits, and so is not restarted.
    env_file:
      - path: .env
        required: false # Without it, the bot says how to get a token.
    volumes:
      - data:/data
    restart: unless-stopped
    logging: *logging
    depends_on:
      postgres:
        condition: service_healthy
        required: false

  # Only with COMPOSE_PROFILES=postgres. See .env.example.
  postgres:
    image: postgres:17
    profiles: [postgres]
    environment:
      POSTGRES_USER: boxcars
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes:
      - postgres:/var/lib/postgresql/data
    restart: unless-stopped
    logging: *logging
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=boxcars]
      interval: 2s
      retries: 30

volumes:
  data:
  postgres:
