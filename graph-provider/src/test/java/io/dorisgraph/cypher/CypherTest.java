package io.dorisgraph.cypher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Ascii;
import io.dorisgraph.DorisServices;
import io.dorisgraph.GraphTest;
import io.dorisgraph.internal.context.QueryContext;
import io.dorisgraph.internal.context.Trace;
import io.dorisgraph.internal.row.Writers;
import io.dorisgraph.internal.structure.Workspace;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.decoration.SubgraphStrategy;
import org.apache.tinkerpop.gremlin.structure.T;
import org.junit.jupiter.api.Test;

/** What the TCK does not ask: how Cypher meets Gremlin, worlds, views and the engine. */
class CypherTest extends GraphTest {
  private static final int MANY = 2_100;

  @Override
  protected Writers writers() {
    return Writers.EXCLUSIVE;
  }

  @Test
  void whatOneLanguageWritesTheOtherReads() {
    commit(
        "g.addV('a::b').property(id, 'x').property(list, 'tag', 'p').property(list, 'tag', 'q').property('n', 1).property('none', null).property('ratio', 0.5f).addV().property(id, 'plain')");
    assertRows(
        "MATCH (n:b {`~id`: 'x'}) RETURN id(n), labels(n), properties(n)",
        "[x, [a, b], {n=1, ratio=0.5, tag=[p, q]}]");
    assertRows(
        "MATCH (n) WHERE n.tag = 'p' OR n.none <> 1 OR n.none IS NOT NULL OR n:vertex RETURN n");
    assertRows("MATCH (n {tag: ['p', 'q']}), (m:!%) RETURN id(n), id(m)", "[x, plain]");

    write(
        "MATCH (n:a) SET n += {n: 1, tag: 'r'} CREATE (n)-[:to {`~id`: 'e', at: datetime('2020-01-02T03:04Z'), for: duration('PT1H')}]->(:d:c)");
    assertThat(g.V("x").values("n", "tag").toList()).containsExactly(1, "r");
    assertThat(g.E("e").values("at", "for").toList())
        .containsExactly(OffsetDateTime.parse("2020-01-02T03:04Z"), Duration.ofHours(1));
    assertThat(g.V("x").out("to").label().toList()).containsExactly("c::d");
  }

  @Test
  void aNewLabelKeepsTheIdTheEdgesAndTheMetaProperties() {
    commit(
        "g.addV('a').property(id, 'x').property('n', 1, 'by', 'me').as('x').addE('loop').to('x').property(id, 'l').addV('b').addE('to').to('x').property('w', 2)");
    assertRows("MATCH (n:a) RETURN count(*)", "[1]");
    write("MATCH (n:a) SET n:c REMOVE n:a WITH n MATCH (:b)-[r]->(m:c) SET r.w = r.w + 1");
    reopen();

    assertRows("MATCH (m)-[r]-(:c) RETURN labels(m), r.w", "[[b], 3]", "[[c], null]");
    assertThat(g.V("x").properties("n").values("by").toList()).containsExactly("me");
    assertThat(g.E("l").bothV().label().toList()).containsExactly("c", "c");
  }

  @Test
  void aPlanComparesOnlyWhatGremlinComparesAlike() {
    for (Object value : List.of(-0.0, 9007199254740992.0, Double.NaN)) {
      graph.addVertex(T.label, "real", "v", value);
    }
    for (Object value :
        List.of(
            new UUID(0, 1),
            'c',
            new BigDecimal("1.50"),
            OffsetDateTime.parse("2020-01-01T01:00+01:00"))) {
      graph.addVertex(T.label, "odd", "v", value);
    }
    graph.tx().commit();

    Map.of(
            "n.v = 0",
            1,
            "n.v >= 0",
            3,
            "n.v < 0",
            0,
            "n.v = 9007199254740993",
            0,
            "n.v IN ['c', '00000000-0000-0000-0000-000000000001', 1.5]",
            3,
            "n.v STARTS WITH '0'",
            1,
            "n.v = datetime('2020-01-01T00:00Z')",
            0,
            "n.v > datetime('2019-12-31T23:59Z')",
            1,
            "NOT n.v < 1",
            3,
            "n.v <> 'c'",
            6)
        .forEach(
            (test, count) -> {
              assertRows("MATCH (n) WHERE %s RETURN count(*)".formatted(test), "[" + count + "]");
              assertRows(
                  "OPTIONAL MATCH (n:real) WHERE %s WITH count(n) AS a OPTIONAL MATCH (n:odd) WHERE %s RETURN max(a) + count(n)"
                      .formatted(test, test),
                  "[" + count + "]");
            });
  }

  @Test
  void oneTextServesParametersOfAnyType() {
    write("CREATE ({v: 1}), ({v: 'a'}), ({v: [1]}), ({v: 2.5})");
    for (String executor : List.of("sql", "memory")) {
      assertThat(
              Stream.of(1, "a", List.of(1.0), null, 2.5, Map.of(), 3)
                  .map(
                      value ->
                          DorisServices.cypher(
                                  "MATCH (n {v: $v}) RETURN n",
                                  Collections.singletonMap("v", value))
                              .on(g.with("executor", executor))
                              .count()
                              .next()))
          .containsExactly(1L, 1L, 1L, 0L, 1L, 0L, 0L);
    }
  }

  @Test
  void manyRowsShareTheirStatements() {
    String each = "UNWIND range(0, %s) AS i ".formatted(MANY - 1);
    assertThat(
            statementsOf(
                () ->
                    write(
                        each
                            + "MERGE (n:p {k: i % 1500}) ON CREATE SET n.seen = 1 ON MATCH SET n.seen = n.seen + 1")))
        .isLessThan(60);
    assertThat(
            statementsOf(
                () ->
                    write(
                        each
                            + "MATCH (a:p {k: i % 1400}), (b:p {k: i % 1400 + 1}) MERGE (a)-[:next]-(b)")))
        .isLessThan(80);

    Map.of(
            "MATCH (n:p) RETURN count(*), sum(n.seen)",
            "[1500, 2100]",
            each
                + "OPTIONAL MATCH (:p {k: i})-->(b) RETURN count(*), count(b), collect(coalesce(b.k, i + 1)) = range(1, 2100)",
            "[2100, 1400, true]",
            "MATCH (a:p) WHERE a.k % 2 = 0 MATCH (a)-[*2]->(c) RETURN count(c)",
            "[700]",
            "MATCH (a:p) RETURN sum(COUNT { (a)--(b) WHERE b.k > a.k })",
            "[1400]")
        .forEach(
            (query, row) -> {
              assertThat(statementsOf(() -> rows(g, query))).as(query).isLessThan(25);
              for (String executor : List.of("sql", "memory")) {
                assertThat(rows(g.with("executor", executor), query))
                    .as(query)
                    .containsExactly(row);
              }
            });
  }

  @Test
  void theEngineFiltersGroupsAndCutsOff() {
    write(
        "UNWIND range(1, 30) AS i CREATE (:p {k: CASE WHEN i < 29 THEN i END, town: 't' + i % 2})-[:likes]->(:q)");
    Map.of(
            "MATCH (a:p)-[:likes]->(:q) WHERE a.k > 3 OR a.town = 'x' RETURN count(*)",
            List.of("[25]"),
            "MATCH (a:p)--(b) WHERE NOT (b)-->(a) RETURN a.town, count(b)",
            List.of("[t0, 15]", "[t1, 15]"),
            "MATCH (a:p) RETURN a.k ORDER BY a.k DESC LIMIT 3",
            List.of("[28]", "[null]", "[null]"),
            "MATCH (a:p) RETURN a.k AS k ORDER BY k LIMIT 2",
            List.of("[1]", "[2]"))
        .forEach(
            (query, expected) -> {
              assertRows(query, expected.toArray(String[]::new));
              Trace trace = new Trace(10);
              var unused = QueryContext.traced(trace, () -> rows(g.with("cache", false), query));
              assertThat(trace.entries())
                  .as(query)
                  .singleElement()
                  .satisfies(statement -> assertThat(statement.rows()).isEqualTo(expected.size()));
            });
  }

  @Test
  void itReadsForksThePastViewsAndServices() {
    write("CREATE (:a)-[:r]->(:b)-[:s]->(:c)");
    write("CALL dorisgraph.world.tag({name: 'then'})");
    write("CALL dorisgraph.world.fork({name: 'plan'})");
    write("CALL dorisgraph.view.create({name: 'far', path: \"out('r').out('s')\"})");
    String far = "MATCH (a:a)-[:r]->()-[:s]->(c) RETURN labels(c)";
    assertThat(DorisServices.explain(far).on(g).next()).containsEntry("views", List.of("far"));
    assertThat(DorisServices.explain("MATCH ()-[:r]->(b) RETURN b").on(g).next().get("passedOver"))
        .asString()
        .contains("far", "takes its hops");
    GraphTraversalSource stranger = Workspace.of(graph).with(QueryContext.NONE).graph().traversal();
    assertThat(DorisServices.explain("CALL dorisgraph.world.list()").on(stranger).next())
        .doesNotContainKey("passedOver");
    assertThat(rows(g.with("world", "plan"), "MATCH (c:c) SET c:d")).isEmpty();
    write("MATCH (c:c) DETACH DELETE c");

    assertRows(far);
    assertThat(rows(g.with("world", "plan"), far)).containsExactly("[[c, d]]");
    assertThat(rows(g.with("asOf", "then"), far)).containsExactly("[[c]]");
    assertRows(
        "CALL dorisgraph.algo.components() YIELD element, value MATCH (element)-->(b) RETURN labels(b)",
        "[[b]]");
    assertRows(
        "MATCH (a:a) CALL dorisgraph.history(a, {limit: 5}) YIELD commit RETURN count(commit)",
        "[1]");
    assertRows("CALL db.labels()", "[a]", "[b]");
    assertThatThrownBy(() -> rows(g.with("asOf", "then"), "CREATE ()"))
        .hasMessageStartingWith("READ_ONLY");
    assertThatThrownBy(
            () ->
                rows(
                    g.withStrategies(SubgraphStrategy.build().vertices(__.hasLabel("a")).create()),
                    far))
        .hasMessageContaining("strategies");
  }

  @Test
  void aVariableLengthWhoseWaysDoNotMatterEndsOnAClique() {
    write("UNWIND range(1, 12) AS i CREATE (:n {k: i})");
    write("MATCH (a), (b) WHERE a.k < b.k CREATE (a)-[:r]->(b)");
    write("CREATE (:n {k: 20})-[:r]->(:n {k: 21})");
    assertRows(
        "MATCH (a)-[*]-(b) WHERE a.k IN [1, 20] RETURN a.k, count(DISTINCT b)",
        "[1, 12]",
        "[20, 1]");
    assertRows(
        "MATCH p = shortestPath(({k: 1})-[*]->({k: 5})) WHERE length(p) > 3 RETURN [n IN nodes(p) | n.k]",
        "[[1, 2, 3, 4, 5]]");
    assertRows(
        "MATCH p = shortestPath(({k: 1})-[*]-({k: 5})) WHERE all(n IN nodes(p) WHERE n.k <> 5) RETURN p");
  }

  @Test
  void eachClauseSeesTheWritesBeforeIt() {
    write("CREATE (:p {k: 1, v: 0})-[:r]->(:q), (:old {`~id`: 'a'})");
    write("MATCH (a:p {k: 1}), (b:p {k: 1}) SET a.v = 5 CREATE (:log {v: b.v})");
    write("MATCH (n:p)-[r]-() DELETE n, r WITH count(*) AS gone MERGE (:p {k: 1})");
    write(
        "CREATE (c:counter {n: 0}) FOREACH (i IN [1, 2, 3] | SET c.n = c.n + 1 CREATE (:item {v: c.n}))");
    write("MATCH (n:old) DELETE n CREATE (m:new {`~id`: 'a'}) SET m.v = 9");

    assertRows(
        "MATCH (n:log|p|item|new) RETURN labels(n)[0], n.v",
        "[log, 5]",
        "[p, null]",
        "[item, 1]",
        "[item, 2]",
        "[item, 3]",
        "[new, 9]");
  }

  @Test
  void onlyItsOwnWhereBearsOnAShortestPath() {
    write("CREATE (a {k: 'a'})-[:r]->(b {k: 'b'}), (a)-[:s]->({k: 'x'})-[:s]->(b)");
    String shortest = "p = shortestPath((a {k: 'a'})-[*]->(b {k: 'b'})) ";
    assertRows("MATCH " + shortest + "MATCH (c) WHERE c IN nodes(p) RETURN c.k", "[a]", "[b]");
    assertRows("MATCH " + shortest + "WITH p WHERE length(p) > 1 RETURN p");
    assertRows("MATCH (a)-[:r]->(b), " + shortest + "RETURN length(p)", "[1]");
    assertRows(
        "MATCH " + shortest + "WHERE none(r IN relationships(p) WHERE r:r) RETURN length(p)",
        "[2]");
    assertRows(
        "MATCH "
            + shortest
            + "WHERE none(r IN relationships(p) WHERE r:r) AND all(n IN nodes(p) WHERE n.k < 'x') RETURN p");
  }

  @Test
  void aRandomValueIsDrawnOnceForEachRow() {
    write("UNWIND range(1, 40) AS i CREATE (u:u) FOREACH (j IN [1, 2, 3] | CREATE (u)-[:r]->())");
    assertRows(
        "MATCH (u:u) WITH u WHERE rand() < 0.5 MATCH (u)-->(p) WITH u, count(p) AS n RETURN DISTINCT n",
        "[3]");
    // The bound is eight standard deviations from the mean.
    assertRows(
        "UNWIND range(1, 10000) AS x WITH x ORDER BY rand() LIMIT 1000 RETURN avg(x) > 4300",
        "[true]");
    assertRows("UNWIND range(1, 200) AS x WITH x WHERE 0.5 < rand() < 0.5 RETURN x");
  }

  @Test
  void aUniqueKeyAlsoHoldsForNodesWithMoreLabels() {
    String index = "CALL dorisgraph.index.create({type: 'unique', label: 'user', keys: ['mail']})";
    write("CREATE (:user {mail: 'a'}), (:user:admin {mail: 'a'})");
    assertThatThrownBy(() -> write(index)).hasMessageStartingWith("DUPLICATE_KEY");
    write("MATCH (n:admin) SET n.mail = 'b'");
    write(index);
    for (String twin : List.of("CREATE (:user:guest {mail: 'a'})", "CREATE (:user {mail: 'b'})")) {
      assertThatThrownBy(() -> write(twin)).as(twin).hasMessageStartingWith("DUPLICATE_KEY");
    }
    write("MATCH (n {mail: 'a'}) SET n:admin");
    assertRows("MATCH (n:user:admin) RETURN count(*)", "[2]");
  }

  @Test
  void aUniqueKeyHoldsForJoinedLabelsThatTheKeySummaryLacks() {
    write("CREATE (:user:admin {mail: 'a'}), (:user:guest {mail: 'a'})");
    // The key summary as format 1 has written it.
    sql(
        "DELETE FROM graph_key WHERE world_id = 'main'",
        "INSERT INTO graph_key (world_id, commit_no, element_kind, property_key, value_kind) VALUES ('main', %s, 'VERTEX', 'mail', 'string')"
            .formatted(store().lastCommit()));
    reopen();
    assertThat(store().presentKeys("main").joinedLabels()).isEmpty();

    String index = "CALL dorisgraph.index.create({type: 'unique', label: 'user', keys: ['mail']})";
    assertThatThrownBy(() -> write(index)).hasMessageStartingWith("DUPLICATE_KEY");
    write("MATCH (n:guest) DELETE n");
    write(index);
    assertThatThrownBy(() -> write("CREATE (:user {mail: 'a'})"))
        .hasMessageStartingWith("DUPLICATE_KEY");
  }

  @Test
  void itIsListedAmongTheServices() {
    assertThat(g.call().toList()).contains("dorisgraph.cypher");
  }

  @Test
  void noHalfOfAFailedQueryIsCommitted() {
    String halfway = "UNWIND [1, 0] AS n CREATE (:half {n: 1 / n})";
    assertThatThrownBy(() -> graph.cypher(halfway, Map.of())).hasMessageContaining("zero");
    assertThatThrownBy(graph.tx()::commit).hasMessageContainingAll("CANCELLED", "rolled back");

    write("CALL dorisgraph.world.tag({name: 'empty'})");
    assertThatThrownBy(
            () ->
                graph.cypher(
                    "CALL dorisgraph.world.revert({to: 'empty'}) YIELD name " + halfway, Map.of()))
        .hasMessageContaining("zero");
    assertThatThrownBy(graph.tx()::commit).hasMessageContaining("rolled back");

    graph.cypher("CREATE (:whole)", Map.of());
    assertThatThrownBy(() -> graph.cypher("MATCH (n) RETURN 1 / 0", Map.of()))
        .hasMessageContaining("zero");
    graph.tx().commit();
    assertRows("MATCH (n) RETURN labels(n)", "[[whole]]");
  }

  @Test
  void idsAndDateTimesAreLookedUp() {
    write("UNWIND range(1, 50) AS i CREATE (:p {`~id`: 'v' + i, at: datetime({year: 2000 + i})})");
    for (String lookup :
        List.of(
            "UNWIND ['v1', 2, 'v3'] AS i MATCH (n) WHERE id(n) = i",
            "WITH [i IN range(49, 2100) | 'v' + i] AS ids MATCH (n) WHERE id(n) IN ids",
            "UNWIND ['2001-01-01T00:00Z', '2002-01-01T00:00Z', '2003-01-01T01:00+01:00'] AS t WITH datetime(t) AS at MATCH (n:p {at: at}) WITH n WHERE n.at.year < 2003")) {
      String query = lookup + " RETURN count(DISTINCT n)";
      assertRows(query, "[2]");
      Trace trace = new Trace(10);
      var unused = QueryContext.traced(trace, () -> rows(g.with("cache", false), query));
      assertThat(trace.entries())
          .as(query)
          .isNotEmpty()
          .allMatch(statement -> statement.rows() < 10);
    }
  }

  @Test
  void anOperatorIsNoFunction() {
    for (String call : List.of("not()", "in(1)", "`=`(1)", "`a path`(1)", "normalize('a', 'x')")) {
      assertThatThrownBy(() -> rows(g, "RETURN " + call))
          .as(call)
          .hasMessageStartingWith("INVALID_ARGUMENT");
    }
    assertRows(
        "RETURN not(true), " + "false < (".repeat(40) + "true" + ") <= true".repeat(40),
        "[false, true]");
    assertRows("UNWIND [1, 2] AS x RETURN 1 < count(x) < 3, true = not(false)", "[true, true]");
    assertRows(
        "UNWIND [1, 2] AS x RETURN DISTINCT 1 < x + 1 < 5 AS ok ORDER BY 1 < x + 1 < 5", "[true]");
  }

  @Test
  void whatIsNotSupportedIsRefusedWithItsPlace() {
    Map.of(
            "RETURN point({x: 1, y: 2})",
            8,
            "LOAD CSV FROM 'file:///a' AS r RETURN r",
            1,
            "MATCH (a) ((b)-->(c))+ RETURN a",
            11,
            "SHOW INDEXES",
            1,
            "RETURN 1 IS :: INTEGER",
            10,
            "CALL { CREATE () } IN TRANSACTIONS",
            20,
            "MATCH ANY SHORTEST (a)-->+(b) RETURN a",
            7,
            "EXPLAIN RETURN 1",
            1)
        .forEach(
            (query, column) ->
                assertThatThrownBy(() -> rows(g, query))
                    .as(query)
                    .hasMessageStartingWith(
                        "INVALID_ARGUMENT: NotSupported at line 1, column " + column + ":"));
  }

  @Test
  void aListThatRowsShareIsHeldOnce() {
    assertRows(
        "WITH [i IN range(1, 200000) | i] AS all UNWIND all AS i WITH all, i ORDER BY -i RETURN count(*)",
        "[200000]");
  }

  @Test
  void tooMuchIsRefused() {
    assertThatThrownBy(() -> rows(g, "RETURN " + "(".repeat(10_000) + "1" + ")".repeat(10_000)))
        .hasMessageContaining("nested more than 64 deep");
    for (String query :
        List.of(
            "RETURN 1" + " + 1".repeat(20_000),
            "RETURN range(1, 9000000000)",
            "RETURN reduce(l = [1], i IN range(1, 99) | [l, l] + range(1, size(l) * 9999))")) {
      assertThatThrownBy(() -> rows(g, query))
          .as(Ascii.truncate(query, 50, ""))
          .hasMessageStartingWith("LIMIT_EXCEEDED");
    }
  }

  private void write(String query) {
    graph.cypher(query, Map.of());
    graph.tx().commit();
  }

  /** In any order, from both executors and with no graph plan at all. */
  private void assertRows(String query, String... expected) {
    for (GraphTraversalSource source :
        List.of(g, g.with("executor", "memory"), g.with("pushdown", false))) {
      assertThat(rows(source, query)).as(query).containsExactlyInAnyOrder(expected);
    }
  }

  private static List<String> rows(GraphTraversalSource source, String query) {
    return DorisServices.cypher(query)
        .on(source)
        .toStream()
        .map(
            row ->
                row.values().stream()
                    .map(value -> value instanceof Map<?, ?> map ? new TreeMap<>(map) : value)
                    .toList()
                    .toString())
        .toList();
  }
}
