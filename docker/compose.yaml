# REPLICAS=4 docker compose -f docker/compose.yaml up --build
name: inkshade

services:
  inkshade:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    image: inkshade
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped
    environment:
      # Under the daemon's --grace of 25 s, so that a job that has its workers outlives no stop.
      INKSHADE_DEADLINE: ${DEADLINE:-20}
    # Longer than the daemon's --grace.
    stop_grace_period: 30s
    deploy:
      replicas: ${REPLICAS:-2}
      resources:
        # A replica starts a worker for each of these cores, and stays within this memory.
        limits: {cpus: "${CPUS:-2}", memory: 4G}

  haproxy:
    image: haproxy:2.6
    command: [haproxy, -f, /etc/inkshade/haproxy.cfg, -f, /etc/inkshade/replicas.cfg]
    volumes:
      - ./haproxy.cfg:/etc/inkshade/haproxy.cfg:ro
      - ./replicas.cfg:/etc/inkshade/replicas.cfg:ro
    ports: ["127.0.0.1:8080:8080"]
    read_only: true
    cap_drop: [ALL]
    restart: unless-stopped
    # Compose stops it before the daemons, so it too must finish the replies that are under way.
    stop_signal: SIGUSR1
    stop_grace_period: 30s
    depends_on: [inkshade]
