package io.dorisgraph.doris;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dorisgraph.internal.layout.TableOptions;
import io.dorisgraph.internal.layout.doris.DorisSchema;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** UNIQUE tables that others have made, in which the last row to arrive need not win. */
class KeyModelsTest extends WritingFixture {
  private static final String ON_WRITE = "\"enable_unique_key_merge_on_write\" = \"true\"";
  private static final String ADA =
      "INSERT INTO entity_common (world_id, instance_id, object_type_id, version, __DORIS_DELETE_SIGN__) VALUES ('main', 'ada', 'person', %s, %s)";

  @Test
  void tablesWithASequenceColumnOpenReadOnly() {
    init();
    database.execute(
        "DROP TABLE IF EXISTS entity_common",
        table(0, ON_WRITE + ", \"function_column.sequence_col\" = \"version\""),
        ADA.formatted(5, 0),
        ADA.formatted(1, 1));
    open();

    assertThat(g.V().id().toList()).as("the marker is ignored").containsExactly("ada");
    assertThatThrownBy(() -> commit("g.V().drop()"))
        .hasMessageStartingWith("READ_ONLY: entity_common has a sequence column");
  }

  @ParameterizedTest
  @CsvSource({"0, function_column.sequence_type, int", "1, sequence_mapping.commit_no, status"})
  void initRefusesThemBeforeItAddsAnything(int place, String property, String value) {
    database.execute(table(place, "\"" + property + "\" = \"" + value + "\""));

    assertThatThrownBy(this::init).hasMessageContaining(property);
    assertThat(tables()).hasSize(1);
  }

  @Test
  void tablesThatMergeOnReadAreWrittenLikeOthers() {
    for (int place : List.of(0, 1)) {
      // Such a table takes no inverted index on a column outside its key.
      database.execute(
          table(place, ON_WRITE.replace("true", "false"))
              .replaceAll(",( -- added)?\n  INDEX [^\n]*[^,\n]", ""));
    }
    init();
    open();
    commit("g.addV().property(T.id, 'a').addE('to').to(__.addV().property(T.id, 'b'))");
    commit("g.V('a').property('n', 1).out().drop()");

    assertThat(database.execute("SELECT instance_id, version FROM entity_common"))
        .containsExactly("a 2");
    assertThat(count("entity_edge")).isZero();
  }

  private static String table(int place, String properties) {
    return DorisSchema.createAll(TableOptions.DEFAULT).get(place).replace(ON_WRITE, properties);
  }
}
