package io.dorisgraph.internal.gremlin;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import io.dorisgraph.GraphTest;
import io.dorisgraph.Oracle;
import io.dorisgraph.Samples;
import io.dorisgraph.internal.language.Scripts;
import io.dorisgraph.internal.sql.dialect.DorisDialect;
import io.dorisgraph.internal.sql.dialect.DuckDbDialect;
import io.dorisgraph.internal.sql.dialect.GraphDialect;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each file in src/test/golden lists traversals with their plans, and their SQL in both dialects.
 * After a change to the compiler, rewrite the files with -Dgolden.update=true and review the diff.
 */
@Tag("embedded")
class GoldenTest extends GraphTest {
  private static final String PROMPT = "gremlin> ";

  static List<Path> files() throws IOException {
    return MoreFiles.listFiles(Path.of("src/test/golden")).stream().sorted().toList();
  }

  @ParameterizedTest
  @MethodSource("files")
  void compilesToTheSqlInTheFileAndAnswersAsTinkerGraphDoes(Path file) throws IOException {
    commit(Samples.DEPOTS);
    GraphTraversalSource oracle = Oracle.traversal(Oracle.open());
    Oracle.answers(oracle, Samples.DEPOTS);

    StringBuilder actual = new StringBuilder();
    for (String line : Files.readAllLines(file)) {
      if (line.startsWith("#")) {
        actual.append(line).append('\n');
      } else if (line.startsWith(PROMPT)) {
        String query = line.substring(PROMPT.length());
        assertThat(Oracle.answers(g, query)).as(query).isEqualTo(Oracle.answers(oracle, query));
        actual.append(line).append('\n').append(explain(query)).append('\n');
      }
    }
    if (Boolean.getBoolean("golden.update")) {
      Files.writeString(file, actual);
    }
    assertThat(actual.toString()).isEqualTo(Files.readString(file));
  }

  private String explain(String query) {
    Traversal.Admin<?, ?> traversal = Scripts.traversal(query, g);
    StringBuilder text = new StringBuilder();
    Explanation.of(traversal, store().dialect())
        .plans()
        .forEach(plan -> text.append("-- Plan\n" + plan + "\n"));
    for (GraphDialect dialect : List.of(new DorisDialect(), new DuckDbDialect())) {
      Explanation.of(traversal, dialect)
          .sql()
          .forEach(sql -> text.append("-- " + dialect.dialectName() + "\n" + sql + "\n"));
    }
    Explanation.of(traversal, store().dialect())
        .fallbacks()
        .forEach(
            fallback ->
                text.append("-- JVM: " + fallback.step() + ": " + fallback.reason() + "\n"));
    return text.toString();
  }
}
