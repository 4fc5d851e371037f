package io.dorisgraph.internal.store;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Utf8;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.dialect.GraphDialect;
import io.dorisgraph.internal.engine.AssumptionFailed;
import io.dorisgraph.internal.engine.Cursor;
import io.dorisgraph.internal.engine.Engine;
import io.dorisgraph.internal.engine.Row;
import io.dorisgraph.internal.layout.DorisTables;
import io.dorisgraph.internal.layout.DuckDbTables;
import io.dorisgraph.internal.layout.Tables;
import io.dorisgraph.internal.plan.Query;
import io.dorisgraph.internal.render.Renderer;
import io.dorisgraph.internal.row.Change;
import io.dorisgraph.internal.row.Writers;
import io.dorisgraph.internal.value.Texts;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** One open database. It is safe to share between threads; a buffer or a load is not. */
public final class Store implements AutoCloseable {
  /** The world that always exists. */
  public static final String DEFAULT_WORLD = Catalog.DEFAULT_WORLD;

  /** Doris takes packets of up to 16 MB. */
  private static final int MAX_STATEMENT_BYTES = 15 << 20;

  private final Tables tables;
  private final Engine engine;
  private final Catalog catalog;
  private final ElementReader elements;
  private final ChangeClock clock;
  private final Sequencer sequencer;

  private Store(Tables tables) {
    this.tables = tables;
    this.engine = tables.engine();
    this.catalog = new Catalog(tables);
    this.elements = new ElementReader(tables);
    this.clock =
        new ChangeClock(!engine.isRemote() && tables.format().writers() == Writers.EXCLUSIVE);
    this.sequencer = new Sequencer(tables, catalog, elements, clock);
  }

  /** Opens the embedded database in a folder, setting it up on first use. */
  public static Store open(Path folder) {
    Tables tables = DuckDbTables.open(folder);
    return orClose(() -> new Store(tables), tables::close);
  }

  /** Opens the database that the settings name. Tables on Doris are never altered by this. */
  public static Store open(StoreSettings settings) {
    return settings
        .connect()
        .map(cluster -> orClose(() -> new Store(new DorisTables(cluster)), cluster::close))
        .orElseGet(() -> open(settings.folder()));
  }

  public GraphDialect dialect() {
    return engine.dialect();
  }

  public Tables tables() {
    return tables;
  }

  /** What a plan must allow for, if it is to run on these tables in that dialect. */
  public Traits traits(GraphDialect dialect) {
    return new Traits(
        tables.format().writers() == Writers.SHARED, dialect.losesJson(), dialect.canAssume());
  }

  public void checkExists(String world) {
    if (!catalog.has(world)) {
      throw new DorisGraphException(
          ErrorCode.WORLD_NOT_FOUND,
          "there is no world %s; load data into it, or use one of %s"
              .formatted(
                  Texts.quote(world),
                  catalog.worlds().stream().limit(10).map(Texts::quote).collect(joining(", "))));
    }
  }

  /** The key summary of a buffer's world, widened by the buffer's own writes. */
  public KeySummary keys(Buffer buffer) {
    return buffer.widen(catalog.keys(buffer.worldName()));
  }

  /** The statement for a query, whose plan may rest on the key summary of a world. */
  public String sql(Query query, Optional<String> summarized, GraphDialect dialect) {
    return Renderer.render(
        query, isStamped(summarized) ? summarized : Optional.empty(), dialect, tables.layout());
  }

  /**
   * Runs a query. Afterwards {@link #keys} covers every row of its result: where another process
   * may have added keys, the statement itself reports the last commit that did.
   */
  public Cursor read(Query query, Optional<String> summarized) {
    String sql = sql(query, summarized, dialect());
    if (engine.isRemote() && Utf8.encodedLength(sql) > MAX_STATEMENT_BYTES) {
      throw new AssumptionFailed(null);
    } else if (!isStamped(summarized)) {
      return engine.query(sql, query.outputs());
    }
    Cursor cursor =
        engine.query(
            sql,
            Stream.concat(query.outputs().stream(), Stream.of(Renderer.FOUND, Renderer.KEYS_COMMIT))
                .toList());
    Row first = cursor.first().orElseThrow();
    if (first.integer(Renderer.KEYS_COMMIT) > catalog.lastCommit()) {
      catalog.refresh();
    }
    if (first.get(Renderer.FOUND) == null) {
      cursor.close();
    }
    return cursor;
  }

  public ElementReader elements() {
    return elements;
  }

  public ChangeClock clock() {
    return clock;
  }

  public VariableTable variables(String world) {
    return new VariableTable(tables, world);
  }

  public Buffer newBuffer(String world) {
    return new Buffer(tables, world);
  }

  /** Writes the changes of all the buffers, or none. */
  public void commit(Collection<Buffer> buffers) {
    Map<String, List<Change>> changes = new LinkedHashMap<>();
    buffers.forEach(buffer -> changes.put(buffer.worldName(), buffer.netChanges()));
    changes.values().removeIf(List::isEmpty);
    if (!changes.isEmpty()) {
      sequencer.commit(changes);
    }
  }

  /** Starts a load into a world, which publishing it makes if need be. */
  public BulkLoad newLoad(String world) {
    tables.checkWritable();
    if (world.isBlank()) {
      throw new DorisGraphException(ErrorCode.INVALID_ARGUMENT, "a world's name cannot be blank");
    }
    return new BulkLoad(tables, sequencer, Texts.checkName("world", world));
  }

  /** How many statements have been sent to the engine. */
  public long statementCount() {
    return engine.statementCount();
  }

  @Override
  public void close() {
    sequencer.close();
    tables.close();
  }

  private boolean isStamped(Optional<String> summarized) {
    return summarized.isPresent() && engine.isRemote() && tables.format().isPresent();
  }

  private static Store orClose(Supplier<Store> opener, Runnable closer) {
    try {
      return opener.get();
    } catch (RuntimeException e) {
      closer.run();
      throw e;
    }
  }
}
