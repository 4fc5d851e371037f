package io.dorisgraph.benchmarks.peers;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The first of the queries that the table 'agreement' also puts to Neo4j. */
class AgreementTest {
  @Test
  void bothExecutorsGiveTheSameAnswers(@TempDir Path folder) throws Exception {
    try (CypherDatabase sql = Agreement.open("sql", folder.resolve("sql"));
        CypherDatabase memory = Agreement.open("memory", folder.resolve("memory"))) {
      assertThat(Agreement.answers(sql, 1, 2))
          .noneMatch(line -> line.contains("\tfails"))
          .containsExactlyElementsOf(Agreement.answers(memory, 1, 2));
    }
  }
}
