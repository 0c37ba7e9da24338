# Not run: only validated, with `docker compose config`. Kafka has no published port.
name: hustings

x-hustings: &hustings
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 30s
  depends_on:
    kafka:
      condition: service_healthy

services:
  kafka:
    image: apache/kafka:4.0.0
    restart: unless-stopped
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: PLAINTEXT://:9092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: PLAINTEXT://kafka:9092
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_LOG_FLUSH_INTERVAL_MESSAGES: 1
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_OFFSETS_RETENTION_MINUTES: 52560000
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: 0
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
    volumes:
      - kafka:/var/lib/kafka/data
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-topics.sh, --bootstrap-server, "kafka:9092", --list]
      interval: 15s
      timeout: 30s
      start_period: 30s

  worker:
    <<: *hustings
    command: [worker, "--broker=kafka://kafka:9092"]
    environment:
      HUSTINGS_WEBHOOK: ${HUSTINGS_WEBHOOK:-}
    volumes:
      - home:/home/hustings

  broadcast:
    <<: *hustings
    command: [broadcast, "--broker=kafka://kafka:9092", --host=0.0.0.0]
    environment:
      HUSTINGS_TOKEN: ${HUSTINGS_TOKEN:?set it to at least 16 random characters}
      HUSTINGS_READ_TOKEN: ${HUSTINGS_READ_TOKEN:-}
    ports:
      - 127.0.0.1:8740:8740

volumes:
  kafka:
  home:
