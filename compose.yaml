name: warbot

services:
  bot:
    build: .
    # No restart mends status 2, a wrong setting, and Docker has no policy that skips it yet survives a reboot.
    # So the container stays up, idle and unhealthy.
    entrypoint:
      - sh
      - -c
      - |
        [ "$$1" = serve ] || exec warbot "$$@"
        trap 'kill $$!; wait; exit 0' TERM INT
        warbot "$$@" & wait $$!
        status=$$?
        [ $$status = 2 ] || exit $$status
        sleep 2147483647 & echo "Mend .env, then run: docker compose up --detach" >&2
        wait
      - sh
    command: serve
    env_file: .env
    environment:
      REDIS_URL: redis://redis:6379/0
      WAR_DATA_DIR: /data
      HOST: 0.0.0.0
      PORT: "8080"
    ports:
      - 127.0.0.1:8080:8080
    volumes:
      - bot:/data
    depends_on:
      redis:
        condition: service_healthy
    restart: unless-stopped
    read_only: true
    tmpfs: /tmp
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  # It has no password, so publish no port of it.
  redis:
    image: redis:8-alpine
    command: redis-server --appendonly yes --appendfsync always --maxmemory-policy noeviction
    volumes:
      - redis:/data
    healthcheck:
      test: redis-cli ping | grep -q PONG
      interval: 5s
    restart: unless-stopped

volumes:
  bot:
  redis:
