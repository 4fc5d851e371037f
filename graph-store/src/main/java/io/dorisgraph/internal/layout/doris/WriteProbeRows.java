package io.dorisgraph.internal.layout.doris;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.layout.StagedRow;
import io.dorisgraph.internal.layout.Tables;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.connection.Backoff;
import io.dorisgraph.internal.sql.connection.Engine;
import io.dorisgraph.internal.sql.connection.Row;
import io.dorisgraph.internal.sql.dialect.GraphDialect;
import io.dorisgraph.internal.sql.plan.Column;
import io.dorisgraph.internal.value.Attributes;
import io.dorisgraph.internal.value.StoredProperty;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The scratch rows of one {@link WriteProber}, and the statements that write them. They are a stage
 * of their own, and each is named after what the probe does to it.
 */
final class WriteProbeRows implements AutoCloseable {
  static final ImmutableList<String> SEEDS = ImmutableList.of("joined", "marked", "deleted");

  private static final Logger LOG = LoggerFactory.getLogger(WriteProbeRows.class);
  private static final String TEXT = "say \"hi\" to C:\\new\\table";

  /** The space after its brace survives only if Doris keeps it as a string, without parsing it. */
  private static final String DOCUMENT =
      Attributes.of(
              Map.of(
                  "text",
                  List.of(StoredProperty.of(TEXT)),
                  "empty",
                  List.of(StoredProperty.of(""))))
          .document()
          .plain()
          .replace("{", "{ ");

  // A row's part_no says which statement has written it.
  private static final long SEEDED_AS_JSON = 1;
  private static final long SEEDED_AS_STRING = 2;
  private static final long JOINED = 10;

  private static final Column ID = new Column("id", SqlType.TEXT);
  private static final Column PART = new Column("part_no", SqlType.INTEGER);
  private static final Column PRINTED = new Column("printed", SqlType.TEXT);
  private static final JsonMapper JSON = new JsonMapper();

  /** The rows that one statement has seen, by their ids. */
  record State(Map<String, Row> rows) {
    boolean has(String id) {
      return rows.containsKey(id);
    }

    boolean keepsText() {
      return holds("joined", row -> TEXT.equals(member(row, "text")));
    }

    boolean keepsEmptyText() {
      return holds("joined", row -> "".equals(member(row, "empty")));
    }

    boolean isJoined() {
      return holds("joined", row -> row.integer(PART) > JOINED);
    }

    boolean showsCommit() {
      return has("added") || isJoined() || !rows.keySet().containsAll(SEEDS);
    }

    private boolean holds(String id, Predicate<Row> condition) {
      Row row = rows.get(id);
      return row != null && condition.test(row);
    }
  }

  private final Engine engine;
  private final GraphDialect dialect;
  private final String name = StagedRow.newStageName();
  private final String stage;

  WriteProbeRows(Engine engine) {
    this.engine = engine;
    this.dialect = engine.dialect();
    this.stage = dialect.textLiteral(name);
  }

  String begin() {
    return "BEGIN WITH LABEL dorisgraph_trial_" + name.replace('-', '_');
  }

  /** Takes whether the documents are cast to JSON, or left as strings. */
  String seed(boolean cast) {
    return "INSERT INTO staged_vertex (world_id, instance_id, origin, attributes, `status`, commit_no, part_no) SELECT %s, r.id, 0, %s, 'ACTIVE', 0, %s FROM (%s) r"
        .formatted(
            stage,
            DorisSchema.asDocument("r.doc", cast),
            seedPart(cast),
            dialect.constants(
                List.of("id", "doc"),
                Lists.transform(
                    SEEDS, id -> List.of(dialect.textLiteral(id), dialect.textLiteral(DOCUMENT)))));
  }

  String addEdge(String id) {
    return "INSERT INTO staged_edge (world_id, edge_id, origin, `status`, commit_no, part_no) SELECT %s, r.id, 0, 'ACTIVE', 0, 0 FROM (SELECT %s AS id) r"
        .formatted(stage, dialect.textLiteral(id));
  }

  /** Changes one row by a join to its old version, and removes another. */
  String joinAndMark() {
    return "INSERT INTO staged_vertex (world_id, instance_id, origin, `status`, commit_no, part_no, %1$s) SELECT %2$s, r.id, 0, 'ACTIVE', 0, COALESCE(o.part_no + %3$s, 0), r.gone FROM (SELECT 'joined' AS id, 0 AS gone UNION ALL SELECT 'marked', 1) r LEFT JOIN staged_vertex o ON o.instance_id = r.id AND o.world_id = %2$s"
        .formatted(DorisSchema.DELETE_SIGN, stage, JOINED);
  }

  String delete() {
    return "DELETE FROM staged_vertex WHERE world_id = " + stage + " AND instance_id = 'deleted'";
  }

  /** Documents come as text, and are parsed here, so this needs no ability that reads may lack. */
  State read() {
    String sql =
        "SELECT instance_id, part_no, %2$s FROM staged_vertex WHERE world_id = %1$s UNION ALL SELECT edge_id, part_no, %3$s FROM staged_edge WHERE world_id = %1$s"
            .formatted(
                stage,
                dialect.cast("attributes", SqlType.TEXT),
                dialect.literal(null, SqlType.TEXT));
    List<Row> rows = engine.query(sql, List.of(ID, PART, PRINTED)).toList();
    return new State(Maps.uniqueIndex(rows, row -> row.text(ID)));
  }

  State awaitSeeds(boolean cast) {
    return await(state -> state.holds("joined", row -> row.integer(PART) == seedPart(cast)));
  }

  State awaitCommit() {
    return await(State::showsCommit);
  }

  @Override
  public void close() {
    try {
      for (Entity entity : Entity.values()) {
        engine.execute("DELETE FROM " + entity.stagedTable() + " WHERE world_id = " + stage);
      }
    } catch (DorisGraphException e) {
      LOG.debug("Scratch rows were left behind; 'init' removes them later", e);
    }
  }

  private State await(Predicate<State> condition) {
    Backoff backoff = new Backoff(Tables.COMMIT_PATIENCE);
    State state = read();
    while (!condition.test(state)) {
      if (!backoff.pauseUnlessCancelled()) {
        throw new DorisGraphException(
            ErrorCode.ENGINE_UNAVAILABLE,
            "Doris has not made a trial write visible in time; nothing was written, so try again");
      }
      state = read();
    }
    return state;
  }

  private static @Nullable String member(Row row, String key) {
    try {
      return row.get(PRINTED) instanceof String json && !json.equals(DOCUMENT)
          ? JSON.readTree(json).path(key).textValue()
          : null;
    } catch (JsonProcessingException damaged) {
      return null;
    }
  }

  private static long seedPart(boolean cast) {
    return cast ? SEEDED_AS_JSON : SEEDED_AS_STRING;
  }
}
