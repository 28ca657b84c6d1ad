# Caddy in front of two nodes and Redis. See docs/deployment.md.
name: parlour

x-node: &node
  build:
    context: .
    dockerfile: deploy/Dockerfile
  restart: unless-stopped
  read_only: true
  tmpfs: [/tmp]
  init: true
  environment:
    PARLOUR_REDIS: redis://redis:6379
    PARLOUR_DRAIN: 3
    PARLOUR_LOG_FORMAT: json
    # The nodes have no published port, so only Caddy can reach them.
    PARLOUR_TRUST_PROXY: 172.30.83.0/24
  networks: [front, back]
  depends_on:
    redis:
      condition: service_healthy

services:
  caddy:
    image: caddy:2
    restart: unless-stopped
    ports:
      - ${PARLOUR_HTTP_PORT:-80}:80
      - ${PARLOUR_HTTPS_PORT:-443}:443
      - ${PARLOUR_HTTPS_PORT:-443}:443/udp # Caddy offers HTTP/3, which runs over UDP.
    environment:
      PARLOUR_SITE: ${PARLOUR_SITE:-:80}
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    networks: [front]
    depends_on:
      node1:
        condition: service_healthy
      node2:
        condition: service_healthy
    healthcheck:
      test: [CMD, nc, -z, 127.0.0.1, "80"]
      interval: 10s
      timeout: 3s

  node1: *node
  node2: *node

  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, /etc/redis/redis.conf]
    volumes:
      - ./deploy/redis.conf:/etc/redis/redis.conf:ro
      - games:/data
    networks: [back]
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 2s
      timeout: 3s
      retries: 30

networks:
  front:
    ipam:
      config:
        - subnet: 172.30.83.0/24
  back:
    internal: true

volumes:
  games:
  certificates:
