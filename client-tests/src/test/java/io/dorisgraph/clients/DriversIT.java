package io.dorisgraph.clients;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.dorisgraph.testservers.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Gremlin's driver for JavaScript, and Neo4j's for JavaScript and Python, against one server. */
@Timeout(120)
class DriversIT {
  private static final Path TESTS = Path.of("javascript");
  private static final String PYTHON =
      """
      import datetime, os, neo4j
      from neo4j import exceptions

      url, user, password = (os.environ['BOLT_' + name] for name in ('URL', 'USER', 'PASSWORD'))

      def fails(kind, call):
          try:
              call()
          except kind:
              return
          raise AssertionError(f'no {kind}')

      with neo4j.GraphDatabase.driver(url.replace('bolt', 'neo4j'), auth=(user, password)) as driver:
          def one(query, **parameters):
              return driver.execute_query(query, parameters).records[0][0]

          values = {'large': 2**63 - 1, 'list': ['\\u6b66', 0.5], 'bytes': b'01', 'day': neo4j.time.Date(1960, 1, 2),
                    'at': neo4j.time.DateTime(1960, 1, 2, tzinfo=datetime.timezone.utc)}
          path = one('CREATE p = (:Py:Part $values)-[:FITS]->() RETURN p', values=values)
          assert (path.start_node.labels, dict(path.start_node)) == ({'Part', 'Py'}, values), path

          increase, attempts = 'MATCH (c:PyCounter) SET c.n = c.n + 1 RETURN c.n', []
          one('CREATE (c:PyCounter {n: 0}) RETURN c')

          def race(transaction):
              attempts.append(transaction.run(increase).single()[0])
              if len(attempts) == 1:
                  one(increase)

          with driver.session() as session:
              session.execute_write(race)
              assert (attempts, one(increase)) == ([1, 2], 3), attempts
              fails(exceptions.CypherSyntaxError, lambda: session.run('RETURN x').consume())
              fails(exceptions.ClientError, lambda: session.run('UNWIND [1, 0] AS n CREATE (:PyLost {n: 1 / n})').consume())
              fails(exceptions.ClientError, lambda: session.execute_read(lambda reading: reading.run('CREATE (:PyLost)').consume()))
              assert session.run('MATCH (n:PyLost) RETURN count(n)').single()[0] == 0
              assert len(list(session.run('UNWIND range(1, 2500) AS n RETURN n'))) == 2500
          fails(exceptions.AuthError, lambda: driver.execute_query('RETURN 1', auth_=(user, 'wrong')))
          assert driver.execute_query('RETURN 1', auth_=(user, password)).records[0][0] == 1
      """;

  @TempDir static Path folder;
  private static PackagedServer server;
  private static String bolt;

  @BeforeAll
  static void start() throws Exception {
    server = PackagedServer.start(folder);
    bolt = server.otherUri("bolt://");
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"driver.test.js", "bolt.test.js"})
  void javaScript(String tests) throws Exception {
    if (Programs.find("node", List.of()).isEmpty()
        || !Files.isDirectory(TESTS.resolve("node_modules"))) {
      throw Programs.missing("Node.js, after 'npm ci' in client-tests/javascript");
    }
    assertThat(run("node", "--test-reporter=tap", tests))
        .containsPattern("# pass [1-9]")
        .contains("# fail 0", "# cancelled 0");
  }

  @Test
  void python() throws Exception {
    if (Programs.find("python3", List.of()).isEmpty()
        || new ProcessBuilder("python3", "-c", "import neo4j").start().waitFor() != 0) {
      throw Programs.missing("Python with Neo4j's driver");
    }
    assertThat(run("python3", "-c", PYTHON)).doesNotContain("Traceback");
  }

  private static String run(String... command) throws Exception {
    ProcessBuilder builder =
        new ProcessBuilder(command).directory(TESTS.toFile()).redirectErrorStream(true);
    Map.of("GREMLIN", server.uri().toString(), "BOLT", bolt)
        .forEach(
            (protocol, url) ->
                builder
                    .environment()
                    .putAll(
                        Map.of(
                            protocol + "_URL",
                            url,
                            protocol + "_USER",
                            PackagedServer.USER,
                            protocol + "_PASSWORD",
                            PackagedServer.PASSWORD)));
    Process tests = builder.start();
    String output = new String(tests.getInputStream().readAllBytes(), UTF_8);
    assertThat(tests.waitFor()).as(output).isZero();
    return output;
  }
}
