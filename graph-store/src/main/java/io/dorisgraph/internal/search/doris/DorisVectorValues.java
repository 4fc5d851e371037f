package io.dorisgraph.internal.search.doris;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.internal.index.Metric;
import io.dorisgraph.internal.layout.doris.DorisVectors;
import io.dorisgraph.internal.layout.table.IndexedValues;
import io.dorisgraph.internal.row.ElementRow;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.row.Field;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.sql.dialect.GraphDialect;
import io.dorisgraph.internal.sql.plan.Column;
import io.dorisgraph.internal.sql.plan.World;
import io.dorisgraph.internal.store.read.ElementReader;
import io.dorisgraph.internal.value.Keys;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A table of vectors on Doris, whose row is {@code v}. No other program writes it, so whoever may
 * write repairs it. If a repair overtakes a commit, the next sync finds that too.
 *
 * @param comparesInSql whether Doris compares the vectors, or each is read and compared here
 */
record DorisVectorValues(
    ElementReader elements, DorisVectors table, RecentFailures failures, boolean comparesInSql)
    implements IndexedValues {
  private static final Logger LOG = LoggerFactory.getLogger(DorisVectorValues.class);
  private static final JsonMapper JSON = new JsonMapper();
  private static final Column ID = new Column("instance_id", SqlType.TEXT);

  /** Allows for the rounding of floats, and for Doris printing only six digits of one. */
  private static final double TOLERANCE = 1e-5;

  @Override
  public String from() {
    return "%s c LEFT JOIN %s v ON v.instance_id = c.instance_id AND v.world_id = %s"
        .formatted(vertices(), table.table(), world());
  }

  @Override
  public String output(GraphDialect dialect, Field field) {
    return dialect.output("c." + Entity.VERTEX.column(field), field.type());
  }

  @Override
  public String mayDiffer() {
    String concerned =
        "(v.instance_id IS NOT NULL OR %s IS NOT NULL)".formatted(property(SqlType.TEXT));
    return comparesInSql
        ? "(%s AND NOT COALESCE(v.object_type_id = c.object_type_id AND %s, FALSE))"
            .formatted(concerned, same())
        : concerned;
  }

  @Override
  public String column() {
    return "CONCAT(CAST(v.embedding AS STRING), v.object_type_id)";
  }

  @Override
  public boolean indexesColumn() {
    return false;
  }

  @Override
  public boolean isCurrent(ElementRow vertex, @Nullable String column) {
    float[] wanted = table.fitting(vertex);
    if (wanted == null || column == null) {
      return wanted == null && column == null;
    }
    int end = column.indexOf(']') + 1;
    try {
      float[] held = JSON.readValue(column.substring(0, end), float[].class);
      return column.substring(end).equals(vertex.label())
          && held.length == wanted.length
          && IntStream.range(0, held.length)
              .allMatch(i -> Math.abs(held[i] - wanted[i]) <= TOLERANCE * Math.abs(wanted[i]));
    } catch (JsonProcessingException e) {
      return false;
    }
  }

  /** It reads the rows without a join, so one that lost their documents removes no vector. */
  @Override
  public boolean repair(List<String> ids) {
    World root = World.root(table.index().world());
    return mayRepair()
        && tries(
            () -> table.follow(List.copyOf(elements.byIds(root, Entity.VERTEX, ids).values())));
  }

  @Override
  public void removeOrphans() {
    String orphans =
        "%s v LEFT ANTI JOIN entity_common c ON c.instance_id = v.instance_id AND %s WHERE v.world_id = %s"
            .formatted(
                table.table(), table.tables().liveVertices(table.index().world(), "c."), world());
    if (mayRepair() && exists("SELECT v.instance_id FROM " + orphans)) {
      tries(() -> table.remove(orphans));
    }
  }

  /** Whether the condition holds for any vertex. */
  boolean anyMayDiffer() {
    return exists(
        "SELECT c.instance_id FROM %s WHERE %s AND %s"
            .formatted(
                from(), table.tables().liveVertices(table.index().world(), "c."), mayDiffer()));
  }

  /**
   * Doris fails on arrays that differ in size or hold a NULL, even in a branch that is not taken,
   * so a stopgap takes their place. Under cosine the table holds the vector scaled to a length of
   * 1. A small turn hardly moves a cosine, so the product with an arbitrary vector must agree too.
   */
  private String same() {
    float[] arbitrary = new float[table.index().dim()];
    Random random = new Random(0);
    for (int i = 0; i < arbitrary.length; i++) {
      arbitrary[i] = (random.nextInt(1 << 10) - (1 << 9) + 0.5f) / (1 << 9);
    }
    String stopgap = dialect().cast(DorisVectors.literal(arbitrary), SqlType.VECTOR);
    String value = property(SqlType.VECTOR);
    String fits =
        "ARRAY_SIZE(%1$s) = %2$s AND NOT ARRAY_CONTAINS(%1$s, NULL)"
            .formatted(value, arbitrary.length);
    String ours = "CASE WHEN v.instance_id IS NULL THEN %s ELSE v.embedding END".formatted(stopgap);
    String theirs = "CASE WHEN %s THEN %s ELSE %s END".formatted(fits, value, stopgap);
    return table.index().metric() == Metric.COSINE
        ? "%1$s AND cosine_distance(%2$s, %3$s) < %5$s AND ABS(inner_product(%2$s, %4$s) / SQRT(inner_product(%2$s, %2$s)) - inner_product(%3$s, %4$s)) < %5$s"
            .formatted(fits, theirs, ours, stopgap, TOLERANCE)
        : "%s AND l2_distance(%s, %s) = 0".formatted(fits, theirs, ours);
  }

  private boolean exists(String sql) {
    return !table.tables().engine().query(sql + " LIMIT 1", List.of(ID)).toList().isEmpty();
  }

  /** Where a join may lose a VARIANT, the documents are made texts before it. */
  private String vertices() {
    String name = Entity.VERTEX.table();
    String plain = Entity.VERTEX.column(Field.PLAIN);
    String document = dialect().document(plain);
    return document.equals(plain)
        ? name
        : table.tables().layout().columns().row(name).keySet().stream()
            .map(
                column ->
                    column.equals(plain)
                        ? document + " AS " + plain
                        : dialect().maybeWrapInQoutes(column))
            .collect(joining(", ", "(SELECT ", " FROM " + name + ")"));
  }

  private boolean mayRepair() {
    return table.tables().whyReadOnly().isEmpty() && failures.mayRepair(table.table());
  }

  /** A search is right without it, so a user who may only read gets no error. */
  @CanIgnoreReturnValue
  private boolean tries(Runnable write) {
    try {
      write.run();
      return true;
    } catch (DorisGraphException e) {
      LOG.debug("The table {} stays behind its vertices", table.table(), e);
      failures.repairFailed(table.table());
      return false;
    }
  }

  private String property(SqlType type) {
    return dialect().attribute("c.attributes", Keys.stored(table.index().key()), type);
  }

  private String world() {
    return dialect().textLiteral(table.index().world());
  }

  private GraphDialect dialect() {
    return table.tables().engine().dialect();
  }
}
