# From the repository's root: docker compose -f docker/compose.yaml up -d
name: race2048

x-server: &server
  image: race2048
  pull_policy: never
  depends_on: [image]
  restart: unless-stopped
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  environment:
    TZ: ${TZ:-UTC} # When the daily challenge and the lists turn over.
  volumes: ["data:/var/lib/race2048"]

services:
  # Builds the image once for all the servers, and starts no container.
  image:
    image: race2048
    build:
      context: ..
      dockerfile: docker/Dockerfile
    scale: 0

  # On the host's own network, where LAN discovery works and links are right by themselves.
  server:
    <<: *server
    network_mode: host

  # Where that is not to be had, as with Docker Desktop. Name it, and give the address to advertise:
  #   RACE2048_URL=http://192.168.1.20:2048 docker compose -f docker/compose.yaml up -d bridged
  bridged:
    <<: *server
    profiles: [bridged]
    ports: ["20480:20480", "2048:2048"]
    env_file: bridged.env
    command: ["--no-discovery", "--public-url", "${RACE2048_URL:-}"]

  # Two servers with one leaderboard. In real use each runs on a machine of its own.
  #   RACE2048_HOST=192.168.1.20 RACE2048_PASSWORD=... docker compose -f docker/compose.yaml up -d east west
  postgres:
    image: postgres:17
    profiles: [shared]
    restart: unless-stopped
    env_file: shared.env
    environment:
      POSTGRES_USER: race2048
      TZ: ${TZ:-UTC} # Read once, when the database is made.
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, race2048]
      interval: 2s
      retries: 30

  east: &sharing
    <<: *server
    profiles: [shared]
    depends_on:
      image: { condition: service_started }
      postgres: { condition: service_healthy }
    environment:
      PGPASSWORD: ${RACE2048_PASSWORD:-}
    entrypoint: [race2048-server, --no-discovery, --database, "postgresql://race2048@postgres"]
    command: [--name, East, --public-url, "http://${RACE2048_HOST:-localhost}:2048"]
    ports: ["20480:20480", "2048:2048"]
    volumes: ["east:/var/lib/race2048"]

  west:
    <<: *sharing
    command: [--name, West, --public-url, "http://${RACE2048_HOST:-localhost}:2050"]
    ports: ["20481:20480", "2050:2048"]
    volumes: ["west:/var/lib/race2048"]

volumes:
  data:
  east:
  west:
  postgres:
