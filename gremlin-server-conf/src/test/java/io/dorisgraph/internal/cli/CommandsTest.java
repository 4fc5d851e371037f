package io.dorisgraph.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ObjectArrays;
import io.dorisgraph.standin.StandIn;
import io.dorisgraph.standin.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandsTest {

  @TempDir Path folder;

  @BeforeEach
  void load() throws IOException {
    Path people =
        Files.writeString(
            folder.resolve("person.csv"),
            "~id,name,age:int,id\nada,=Ada(),36,x\nbob,\"B,b\",-4,\n");
    Path knows = Files.writeString(folder.resolve("knows.csv"), "~from,~to\nada,bob\n");

    Outcome outcome = run("load", knows.toString(), people.toString());
    assertThat(outcome.out()).startsWith("Loaded 2 vertices and 1 edges into the world 'main'");
    assertThat(outcome.err()).isEmpty();
  }

  @Test
  void printsInEachFormat() {
    String query = "g.V().order().by(id).project('name', 'age').by('name').by('age')";

    assertThat(run("query", query).out())
        .isEqualTo("name    age\n------  ---\n=Ada()  36\nB,b     -4\n");
    assertThat(run("query", query, "--format", "csv").out())
        .isEqualTo("name,age\n'=Ada(),36\n\"B,b\",-4\n");
    assertThat(run("query", "g.V('ada')", "--format", "jsonl").out())
        .isEqualToIgnoringNewLines(
            "{\"~id\":\"ada\",\"label\":\"person\",\"name\":\"=Ada()\",\"age\":36,\"id\":\"x\"}");
    assertThat(run("query", "g.inject(1.0d, 1.0e20d, null, 'a\\u001B')").out())
        .isEqualTo("1.0\n1.0E20\nnull\na\\x1b\n");
  }

  @Test
  void runsAndExplainsCypher() {
    run("query", "match (p {age: 36}) set p.age = 37");
    assertThat(run("query", "MATCH (a)-->(b) RETURN a.age AS age, id(b) AS knows").out())
        .isEqualTo("age  knows\n---  -----\n37   bob\n");
    assertThat(run("explain", "MATCH (p {age: 37}) RETURN p", "--dialect", "doris").out())
        .contains("attributes['age']");
    assertThat(run("query", "g.V()", "--language", "cypher").err())
        .contains("SyntaxError at line 1, column 1");
  }

  @Test
  void commitsAQueryUnlessItFails() {
    run("query", "g.addV('kept')");
    Outcome failed = run("query", "g.addV('lost').fail('stop')");

    assertThat(failed).isEqualTo(new Outcome(1, "", "stop\n"));
    assertThat(run("query", "g.V().hasLabel('kept', 'lost').label()").out()).isEqualTo("kept\n");
  }

  @Test
  void explainsAValueOfTheWrongType() {
    assertThat(run("query", "g.V('ada').values('name').sum()"))
        .isEqualTo(
            new Outcome(
                1, "", "INVALID_ARGUMENT: sum() takes numbers, but met the text '=Ada()'\n"));
    assertThat(run("query", "g.V().values('age').id()").err())
        .isEqualTo(
            "INVALID_ARGUMENT: id() met a value of type Integer where it needs one of type Element\n");
    assertThat(run("query", "g.V('ada').values('name').asDate()").err())
        .startsWith("INVALID_ARGUMENT: Can't parse =Ada()");
  }

  @ParameterizedTest
  @CsvSource({"profile(), Traversal Metrics", "explain(), Traversal Explanation"})
  void printsAReportInItsOwnLines(String step, String title) {
    String report = run("query", "g.V().out().count()." + step).out();

    assertThat(report).startsWith(title + "\n").contains("SqlStep").doesNotContain("\\x");
  }

  @Test
  void explainsInEitherDialect() {
    assertThat(run("explain", "g.V().has('age', 36).drop()").out())
        .contains("attributes ->> '/age'", "-- In the JVM: DropStep");
    assertThat(run("explain", "g.V().has('age', 36)", "--dialect", "doris").out())
        .contains("CAST(v1.attributes['age'] AS BIGINT) = 36");
  }

  @Test
  void printsTheSchema() {
    assertThat(run("schema").out()).contains("person", "knows", "age");
  }

  @Test
  void managesViews() {
    String query = "g.V().out('knows').in('knows').id()";
    assertThat(run("view", "create", "peers", "out('knows').in('knows')", "--refresh", "1h").out())
        .contains("peers", "every 1h", "fresh");
    assertThat(run("explain", query).out()).contains("-- View: peers");
    run("query", "g.addE('knows').from(V('bob')).to(V('ada'))");
    assertThat(run("explain", query).out()).contains("-- View: peers", "entity_event");
    assertThat(run("query", query + ".dedup().order()").out()).isEqualTo("ada\nbob\n");
    assertThat(run("view", "list").out()).contains("stale");
    assertThat(run("view", "refresh", "peers").out()).contains("fresh");
    assertThat(run("view", "drop", "peers").status()).isZero();
    assertThat(run("view", "list").err()).contains("no views");
    assertThat(run("view", "create", "bad", "out().limit(1)").err())
        .startsWith("INVALID_ARGUMENT")
        .contains("limit()");
  }

  @Test
  void makesAWorldOnlyByLoadingIt() {
    assertThat(run("query", "g.V()", "--world", "plan/b").err())
        .startsWith("WORLD_NOT_FOUND")
        .hasLineCount(1);
    run("load", folder.resolve("person.csv").toString(), "--world", "plan/b");

    assertThat(run("query", "g.union(V().count(), E().count())", "--world", "plan/b").out())
        .isEqualTo("2\n0\n");
  }

  @Test
  void takesItsSettingsFromAFile() throws IOException {
    Path config =
        Files.writeString(
            folder.resolve("settings.yaml"), "port: 1\ndorisgraph:\n  world: elsewhere\n");

    assertThat(run("query", "g.V()", "--config", config.toString()).err())
        .contains("no world 'elsewhere'");
    assertThat(
            run("query", "g.V().count()", "--config", config.toString(), "--world", "main").out())
        .isEqualTo("2\n");
  }

  @Test
  void printsTheDdlWithoutConnecting() {
    assertThat(
            run("init", "--print", "--buckets", "48", "--replicas", "3", "--colocate-with", "pair")
                .out())
        .contains("BUCKETS 48", "\"replication_num\" = \"3\"", "\"colocate_with\" = \"pair\"");
  }

  @Test
  void initializesLoadsQueriesAndChecksOnDoris() throws SQLException {
    try (StandIn doris = new StandIn(1, null)) {
      TestDatabase database = doris.newDatabase();
      String url = "--url=" + database.url();

      assertThat(runAt(url, "init").out())
          .isEqualTo("The tables are ready, with shared writers.\n");
      assertThat(
              runAt(
                      url,
                      "load",
                      folder.resolve("person.csv").toString(),
                      folder.resolve("knows.csv").toString())
                  .status())
          .isZero();
      assertThat(runAt(url, "query", "g.V().has('age', gt(0)).out().values('name')").out())
          .isEqualTo("B,b\n");
      assertThat(runAt(url, "check").out())
          .contains("ok       server: Doris 4.1.5", "no dangling edges");

      database.execute("UPDATE entity_edge SET target_type = 'robot' WHERE source_id = 'ada'");
      Outcome checked = runAt(url, "check");
      assertThat(checked.out())
          .contains(
              "problem  data: edges with a wrong label for an end: 1", "Remedy: set source_type");
      assertThat(checked.status()).isOne();
    }
  }

  @Test
  void managesIndexes() {
    String search = "g.call('dorisgraph.search.text', [query: 'ADA']).select('element').id()";
    assertThat(run("index", "list")).isEqualTo(new Outcome(0, "", "This world has no indexes.\n"));
    assertThat(run("query", search).err()).contains("dorisgraph.index.create");

    assertThat(run("index", "create", "--type", "text", "--keys", "name,id").out())
        .contains("text_name_id", "ready");
    assertThat(
            run(
                    "index", "create", "near", "--type", "vector", "--key", "v", "--dim", "2",
                    "--m", "8")
                .status())
        .isZero();
    assertThat(run("index", "create", "--type", "vector", "--key", "name", "--dim", "2").err())
        .startsWith("INVALID_ARGUMENT");
    assertThat(run("index", "rebuild").out()).contains("text_name_id", "near");
    assertThat(run("query", search).out()).isEqualTo("ada\n");
    assertThat(run("index", "drop", "near").out()).contains("dropped");
    assertThat(run("index", "list", "--format", "jsonl").out())
        .contains("\"size\":2")
        .doesNotContain("near");
  }

  @Test
  void forksComparesAndMergesWorlds() {
    run("query", "g.addV('part').property(id, 'bolt').property('price', 1)");
    assertThat(run("world", "tag", "v1").out()).contains("v1", "main");
    assertThat(run("world", "fork", "scenario/x", "--as-of", "v1").out()).contains("scenario/x");
    assertThat(run("world", "diff", "scenario/x"))
        .isEqualTo(new Outcome(0, "", "Nothing has changed.\n"));
    run("query", "g.V('bolt').property('price', 2)", "--world", "scenario/x");
    run("query", "g.V('bolt').property('price', 3)");

    assertThat(run("world", "diff", "--world", "scenario/x", "--format", "jsonl").out())
        .contains("\"before\":{\"price\":1},\"after\":{\"price\":2}");
    assertThat(run("world", "merge", "scenario/x").err()).startsWith("MERGE_CONFLICT");
    Outcome dryRun = run("world", "merge", "scenario/x", "--dry-run");
    assertThat(dryRun.err()).contains("Conflicts: 1, of which 1 unsettled");
    assertThat(dryRun.out()).contains("bolt", "both sides have changed 'price'");
    assertThat(run("world", "update", "scenario/x", "--settle", "bolt").err())
        .contains("write a JSON object");
    assertThat(
            run(
                    "world",
                    "update",
                    "scenario/x",
                    "--settle",
                    "{\"id\": \"bolt\", \"take\": \"ours\"}")
                .status())
        .isZero();
    assertThat(run("world", "diff", "scenario/x", "--against", "main").out()).contains("bolt");
    assertThat(run("world", "merge", "scenario/x", "--on-conflict", "source").status()).isZero();
    assertThat(run("world", "log", "--limit", "1").out()).contains("merge", "scenario/x");
    assertThat(run("world", "revert", "--to", "v1").status()).isZero();
    assertThat(run("query", "g.V().values('price')", "--format", "jsonl").out()).isEqualTo("1\n");
    assertThat(run("init", "--writers", "shared").err()).contains("detach or drop 'scenario/x'");
    assertThat(run("world", "purge", "--keep", "0s").status()).isZero();
    assertThat(run("world", "detach", "scenario/x").out()).contains("root");
    assertThat(run("world", "drop", "scenario/x").out()).contains("dropped");
    assertThat(run("world", "list").out()).contains("main").doesNotContain("scenario/x");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "world.required: true",
        "world: {required: true}",
        "dorisgraph: {world: {required: yes}}"
      })
  void aRequiredWorldMustBeNamed(String yaml) throws IOException {
    String config = "--config=" + Files.writeString(folder.resolve("required.yaml"), yaml);

    assertThat(run("query", "g.V()", config).err()).startsWith("WORLD_CONTEXT_REQUIRED");
    assertThat(run("load", folder.resolve("person.csv").toString(), config).err())
        .startsWith("WORLD_CONTEXT_REQUIRED");
    assertThat(run("query", "g.V()", config, "--world", "main").status()).isZero();
    assertThat(run("query", "g.with('world', 'main').V()", config).status()).isZero();
  }

  @Test
  void tellsWrongUsageFromFailure() {
    assertThat(run("query").status()).isEqualTo(2);
    assertThat(run("query", "g.V()", "--remote", "localhost").status()).isEqualTo(2);
    assertThat(run("query", "g.V().otu()"))
        .isEqualTo(
            new Outcome(
                1, "", "INVALID_ARGUMENT: line 1, column 7: 'otu' is not valid Gremlin here\n"));
  }

  private Outcome run(String... arguments) {
    return runAt("--data=" + folder.resolve("data"), arguments);
  }

  private static Outcome runAt(String source, String... arguments) {
    return Outcome.of(ObjectArrays.concat(arguments, source));
  }
}
