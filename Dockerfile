FROM maven:3.9-eclipse-temurin-17 AS build
WORKDIR /source
COPY . .
RUN mvn --batch-mode --no-transfer-progress -Dmaven.test.skip --projects gremlin-server-conf --also-make package \
 && mkdir /opt/dorisgraph \
 && tar -xzf gremlin-server-conf/target/dorisgraph-*.tar.gz --strip-components=1 -C /opt/dorisgraph

# Not Alpine: DuckDB needs glibc.
FROM eclipse-temurin:17-jre
COPY --from=build /opt/dorisgraph /opt/dorisgraph
RUN ln -s /opt/dorisgraph/bin/dorisgraph /usr/local/bin/dorisgraph \
 && useradd --uid 10001 --create-home dorisgraph \
 && install -d -o dorisgraph /data
USER dorisgraph
# The first query prepares for quick starts, which each container would otherwise do again.
RUN dorisgraph query --data /tmp/first 'g.V().count()' && rm -r /tmp/first
WORKDIR /data
VOLUME /data
EXPOSE 8182
ENTRYPOINT ["dorisgraph"]
CMD ["--help"]
