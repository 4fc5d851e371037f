package io.dorisgraph.internal.layout.doris;

import com.google.common.collect.Maps;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.layout.FormatRows;
import io.dorisgraph.internal.layout.StagedRow;
import io.dorisgraph.internal.layout.TableOptions;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.row.Layout;
import io.dorisgraph.internal.row.Writers;
import io.dorisgraph.internal.sql.connection.Engine;
import io.dorisgraph.internal.sql.connection.doris.DorisCluster;
import io.dorisgraph.internal.sql.schema.DorisLayout;
import io.dorisgraph.internal.sql.schema.Format;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes the tables on Doris, or adds what they lack, once a probe has shown that commits work. */
public final class DorisSetup {
  private static final Logger LOG = LoggerFactory.getLogger(DorisSetup.class);
  private static final Duration STAGE_LIFE = Duration.ofDays(2);

  private DorisSetup() {}

  /** Returns the statements that it took. */
  public static List<String> run(DorisCluster cluster, TableOptions options) {
    Engine engine = cluster.engine();
    Layout layout = DorisLayout.read(cluster);
    DorisTables.whyNeverWritable(cluster, layout)
        .ifPresent(
            reason -> {
              throw new DorisGraphException(ErrorCode.READ_ONLY, reason);
            });
    Format format = Format.read(engine, layout);
    Map<String, String> missing = DorisSchema.complete(layout, options);
    Set<String> tried = Set.of(Entity.VERTEX.stagedTable(), Entity.EDGE.stagedTable());
    Map<String, String> first = Maps.filterKeys(missing, tried::contains);
    Map<String, String> rest = Maps.filterKeys(missing, table -> !tried.contains(table));

    first.values().forEach(engine::execute);
    WriteProber.Outcome probe = WriteProber.run(engine);
    WriteAbilities abilities = new WriteAbilities(cluster);
    try {
      probe.requireEssentials();
    } catch (DorisGraphException e) {
      if (format.isPresent()) {
        abilities.keep(cluster.version(), probe);
      }
      first.keySet().forEach(table -> drop(engine, table));
      throw e;
    }
    rest.values().forEach(engine::execute);
    abilities.keep(cluster.version(), probe);
    // The format's row comes last: tables count as ours only once all of them are there.
    if (!format.isPresent()) {
      new DorisTables(cluster).upsert(FormatRows.of(FormatRows.fresh(Writers.SHARED, options)));
    }
    String tooOld =
        engine.dialect().textLiteral(StagedRow.stageNamesFrom(Instant.now().minus(STAGE_LIFE)));
    Stream.of("staged_vertex", "staged_edge", "staged_row")
        .filter(layout.columns()::containsRow)
        .forEach(table -> engine.execute("DELETE FROM " + table + " WHERE world_id < " + tooOld));
    return Stream.concat(first.values().stream(), rest.values().stream()).toList();
  }

  private static void drop(Engine engine, String table) {
    try {
      engine.execute("DROP TABLE IF EXISTS " + table);
    } catch (DorisGraphException e) {
      LOG.warn("The empty table {} is left over from a trial: {}", table, e.getMessage());
    }
  }
}
