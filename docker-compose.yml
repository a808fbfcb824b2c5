# Needs Docker Compose 2.24 or later.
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
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=boxcars]
      interval: 2s
      retries: 30

volumes:
  data:
  postgres:
