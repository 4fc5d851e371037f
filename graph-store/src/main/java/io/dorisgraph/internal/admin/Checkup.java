package io.dorisgraph.internal.admin;

import com.google.common.base.Splitter;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.admin.Finding.Severity;
import io.dorisgraph.internal.layout.Tables;
import io.dorisgraph.internal.layout.doris.DorisTables;
import io.dorisgraph.internal.layout.doris.WriteAbility;
import io.dorisgraph.internal.layout.table.IntegrityQueries;
import io.dorisgraph.internal.row.ElementRow;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.row.Field;
import io.dorisgraph.internal.sql.plan.World;
import io.dorisgraph.internal.sql.schema.Format;
import io.dorisgraph.internal.sql.schema.WorldNames;
import io.dorisgraph.internal.store.Store;
import io.dorisgraph.internal.store.read.ElementCursor;
import io.dorisgraph.internal.value.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Reports on the server, the layout and the data of one world. It changes no world. */
public final class Checkup {

  private final Store store;
  private final Tables tables;
  private final World world;
  private final List<Finding> findings = new ArrayList<>();

  private Checkup(Store store, String world) {
    this.store = store;
    this.tables = store.tables();
    this.world = store.worlds().present(world);
  }

  /** The findings on the server and the layout. Writes are tried again, where they are allowed. */
  public static List<Finding> ofServer(Store store) {
    Checkup checkup = new Checkup(store, WorldNames.DEFAULT);
    checkup.checkServer(Checkup::tryWrites);
    checkup.checkLayout();
    return checkup.findings;
  }

  /** The findings of the probes for search alone. An embedded database has none. */
  public static List<Finding> ofSearch(Store store) {
    return ServerCheck.report("search", store.probeSearch(), Map.of());
  }

  public static List<Finding> run(Store store, String world) {
    store.checkExists(world);
    Checkup checkup = new Checkup(store, world);
    checkup.checkServer(DorisTables::keptWriteAbilities);
    checkup.checkLayout();
    checkup.checkEnds();
    for (Entity entity : Entity.values()) {
      checkup.checkIds(entity);
      checkup.checkExactValues(entity);
    }
    return checkup.findings;
  }

  private void checkServer(Function<DorisTables, Map<WriteAbility, Boolean>> writes) {
    findings.addAll(
        tables instanceof DorisTables doris
            ? ServerCheck.run(doris, writes.apply(doris), store.probeSearch())
            : List.of(Finding.ok("server", "embedded DuckDB")));
  }

  private static Map<WriteAbility, Boolean> tryWrites(DorisTables doris) {
    try {
      return doris.tryWriteAbilities();
    } catch (DorisGraphException e) {
      if (e.code() != ErrorCode.READ_ONLY && e.code() != ErrorCode.FORBIDDEN) {
        throw e;
      }
      return doris.keptWriteAbilities();
    }
  }

  private void checkLayout() {
    findings.add(
        tables
            .whyReadOnly()
            .map(reason -> Splitter.on("; ").limit(2).splitToList(reason))
            .map(
                parts ->
                    new Finding(
                        Severity.WARNING,
                        "layout",
                        "read-only, since " + parts.get(0),
                        parts.get(1)))
            .orElseGet(
                () ->
                    Finding.ok(
                        "layout",
                        "format "
                            + Format.VERSION
                            + ", with "
                            + tables.format().writers()
                            + " writers")));
    int width =
        Math.min(
            tables.layout().width(Entity.VERTEX.table(), "instance_id"),
            tables.layout().width(Entity.EDGE.table(), "edge_id"));
    if (width < Texts.MAX_NAME_BYTES) {
      findings.add(Finding.ok("layout", "ids can have up to " + width + " bytes"));
    }
  }

  private void checkEnds() {
    IntegrityQueries queries = new IntegrityQueries(tables, world);
    report(
        queries.danglingEdges(),
        Severity.WARNING,
        "dangling edges",
        "insert their missing ends, which now show as vertices without properties, or drop the edges");
    report(
        queries.mislabelledEnds(),
        Severity.PROBLEM,
        "edges with a wrong label for an end",
        "set source_type and target_type to the object_type_id of the ends");
  }

  private void checkIds(Entity entity) {
    report(
        new IntegrityQueries(tables, world).duplicateIds(entity),
        Severity.PROBLEM,
        "duplicate " + entity.noun() + " ids",
        "delete all but one row of each");
  }

  private void checkExactValues(Entity entity) {
    if (!tables.layout().has(entity.table(), entity.column(Field.EXACT))) {
      return;
    }
    long count = 0;
    String example = "";
    try (ElementCursor cursor = store.elements().all(world, entity)) {
      for (List<ElementRow> rows = cursor.nextBatch(); !rows.isEmpty(); rows = cursor.nextBatch()) {
        for (ElementRow row : rows) {
          if (!row.attributes().agreesWithItself() && count++ == 0) {
            example = row.id();
          }
        }
      }
    }
    boolean shared = !tables.writers().logsEveryWrite();
    report(
        new IntegrityQueries.Found(count, example),
        shared ? Severity.WARNING : Severity.PROBLEM,
        entity.noun() + " rows whose exact values disagree with their JSON",
        shared
            ? "none is needed, since the JSON counts; writing such an element clears it"
            : "other programs write here, so run 'dorisgraph init --writers shared'");
  }

  private void report(IntegrityQueries.Found found, Severity severity, String what, String remedy) {
    findings.add(
        found.count() == 0
            ? Finding.ok("data", "no " + what)
            : new Finding(
                severity,
                "data",
                what + ": " + found.count() + ", such as " + Texts.quote(found.example()),
                remedy));
  }
}
