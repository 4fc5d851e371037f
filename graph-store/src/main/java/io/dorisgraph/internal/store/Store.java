package io.dorisgraph.internal.store;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.internal.layout.Tables;
import io.dorisgraph.internal.layout.doris.DorisTables;
import io.dorisgraph.internal.layout.duckdb.DuckDbTables;
import io.dorisgraph.internal.row.SqlType;
import io.dorisgraph.internal.settings.ResourceSettings;
import io.dorisgraph.internal.settings.StoreSettings;
import io.dorisgraph.internal.sql.connection.Engine;
import io.dorisgraph.internal.sql.connection.duckdb.DataFolder;
import io.dorisgraph.internal.sql.dialect.GraphDialect;
import io.dorisgraph.internal.sql.plan.Column;
import io.dorisgraph.internal.sql.plan.WorldAt;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/** One open database. It is safe to share between threads; a buffer or a load is not. */
public final class Store implements AutoCloseable {

  private final Tables tables;
  private final Engine engine;
  private final Catalog catalog;
  private final ElementReader elements;
  private final Sequencer sequencer;
  private final ResourceSettings resources;
  private final ViewCatalog views;
  private final IndexCatalog indexes;
  private final IndexRules indexRules;
  private final Reads reads;
  private final Extensions extensions = new Extensions();
  private final SharedReads sharedReads;

  private Store(Tables tables, ResourceSettings resources) {
    this.tables = tables;
    this.resources = resources;
    this.engine = tables.engine();
    this.catalog = new Catalog(tables, resources.ttl(), extensions);
    this.sharedReads = new SharedReads(tables, catalog, extensions);
    this.reads = new Reads(tables, catalog, sharedReads, resources);
    this.elements = new ElementReader(tables, reads, catalog.worlds());
    this.views = new ViewCatalog(tables, catalog, resources.ttl());

    this.indexes = new IndexCatalog(tables, catalog);
    this.indexRules = new IndexRules(tables, indexes, elements, resources);
    this.sequencer = new Sequencer(tables, catalog, elements, indexRules, extensions);
  }

  /** Opens the database that the settings name. Tables on Doris are never altered by this. */
  public static Store open(StoreSettings settings) {
    return settings
        .connect()
        .map(
            cluster ->
                orClose(
                    () -> new Store(new DorisTables(cluster), settings.resources()),
                    cluster::close))
        .orElseGet(() -> open(settings.openFolder(), settings.resources()));
  }

  private static Store open(DataFolder folder, ResourceSettings resources) {
    Tables tables = DuckDbTables.open(folder);
    return orClose(() -> new Store(tables, resources), tables::close);
  }

  public ResourceSettings resources() {
    return resources;
  }

  public ViewCatalog views() {
    return views;
  }

  public IndexCatalog indexes() {
    return indexes;
  }

  public IndexRules indexRules() {
    return indexRules;
  }

  /** Whether the database is on a server, where even the smallest statement takes long. */
  public boolean isRemote() {
    return engine.isRemote();
  }

  /** Whether other programs write the tables too. */
  public boolean hasOtherWriters() {
    return tables.format().isShared();
  }

  public GraphDialect dialect() {
    return engine.dialect();
  }

  public Tables tables() {
    return tables;
  }

  /** What a plan must allow for, if it is to run on these tables in that dialect. */
  public Traits traits(GraphDialect dialect) {
    return new Traits(tables.format().isShared(), dialect.losesJson(), dialect.canAssume());
  }

  public WorldCatalog worlds() {
    return catalog.worlds();
  }

  public void checkExists(String world) {
    worlds().get(world, any -> true);
  }

  public KeySummary keys(String world) {
    return catalog.keys(world);
  }

  /** The key summary of a buffer's world, widened by the buffer's own writes. */
  public KeySummary keys(Buffer buffer) {
    return buffer.widen(catalog.keys(buffer.worldName()));
  }

  public Reads reads() {
    return reads;
  }

  public SharedReads sharedReads() {
    return sharedReads;
  }

  public Extensions extensions() {
    return extensions;
  }

  public Positions positions() {
    return new Positions(tables);
  }

  public ElementReader elements() {
    return elements;
  }

  public ChangeClock clock() {
    return catalog.clock();
  }

  public VariableTable variables(String world) {
    return new VariableTable(tables, world);
  }

  /**
   * Removes the variables and views under the name of a world that is gone. They are no part of any
   * commit, so a kill may have left them for whoever takes the name next.
   */
  public void clearLeftovers(String world) {
    variables(world).clear();
    views.reload();
    views.of(world).forEach(views::drop);
  }

  public Buffer newBuffer(WorldAt world) {
    return new Buffer(tables, indexRules, worlds(), world);
  }

  /** The number of the last commit that this process knows of. */
  public long lastCommit() {
    return catalog.lastCommit();
  }

  /**
   * Names a commit with its nonce, since copies of a database have one id and give the same
   * numbers.
   */
  public String version(long commit) {
    return catalog.version(commit);
  }

  /** Whether a later commit has concerned the world, or one that is being written may. */
  public boolean hasMoved(String world, long commit) {
    return catalog.topicVersions().since(commit, world, Set.of(Topics.ANY));
  }

  /** Whether commits have written every row. */
  public boolean hasOnlyOwnRows() {
    return catalog.hasOnlyOwnRows();
  }

  /** Learns what other processes have committed. */
  public void catchUp() {
    catalog.catchUp();
  }

  /** Fails unless the engine can read a row just now. */
  public void probe() {
    engine
        .query(
            "SELECT world_id FROM entity_common LIMIT 1",
            List.of(new Column("world_id", SqlType.TEXT)))
        .close();
  }

  /**
   * Writes the changes of all the buffers, or none.
   *
   * @param readAfter what {@link #lastCommit} gave before anything was read that they rest on
   */
  public void commit(Collection<Buffer> buffers, long readAfter) {
    CommitRequest request = CommitRequest.of(buffers, readAfter, indexRules);
    if (request.size() > 0) {
      try {
        LostUpdateCheck.verify(engine, worlds(), request);
      } catch (DorisGraphException e) {
        // The next try must begin after the commit that this one has lost to.
        catchUp();
        throw e;
      }
      sequencer.commit(request);
    }
  }

  /** Starts a load into a world, which publishing it makes if need be. */
  public BulkLoad newLoad(String world) {
    tables.checkWritable();
    return new BulkLoad(this, WorldCatalog.checkName(world));
  }

  /**
   * Makes a commit of its own. No other gets in between the planning and the write: if another
   * process takes its number, it is planned again.
   *
   * @return what the last planning gave
   */
  @CanIgnoreReturnValue
  public <R> R commitAlone(Function<WriteBatch, R> planning) {
    tables.checkWritable();
    return sequencer.commitAlone(planning);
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

  private static Store orClose(Supplier<Store> opener, Runnable closer) {
    try {
      return opener.get();
    } catch (RuntimeException e) {
      closer.run();
      throw e;
    }
  }
}
