# Doris and DorisGraph on one machine, for trying out: docker compose up
# Doris needs about 6 GB of memory. Its data lasts as long as its container.
services:
  doris:
    image: ${DORIS_IMAGE:-apache/doris:all-in-one-4.1.5}
    ports:
      - 127.0.0.1:9030:9030

  database:
    image: mysql:8.4
    command: [mysql, --host=doris, --port=9030, --user=root, --execute=CREATE DATABASE IF NOT EXISTS graph]
    depends_on:
      doris:
        condition: service_healthy

  dorisgraph:
    build: .
    environment:
      # This image's back end calls itself 127.0.0.1, so loads go to it without the redirect.
      URL: jdbc:doris://doris:9030/graph?loadUrl=http://doris:8040
    entrypoint: [sh, -c]
    command: ['dorisgraph init --url "$$URL" && exec dorisgraph serve --url "$$URL" --host 0.0.0.0 --allow-anonymous']
    ports:
      - 127.0.0.1:8182:8182
    depends_on:
      database:
        condition: service_completed_successfully
