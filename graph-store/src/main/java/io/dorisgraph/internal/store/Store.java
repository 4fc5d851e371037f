package io.dorisgraph.internal.store;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.index.LookupIndex;
import io.dorisgraph.internal.layout.EngineFeature;
import io.dorisgraph.internal.layout.Tables;
import io.dorisgraph.internal.layout.WriterPolicy;
import io.dorisgraph.internal.layout.doris.DorisTables;
import io.dorisgraph.internal.layout.duckdb.DuckDbTables;
import io.dorisgraph.internal.layout.mapped.TableQueries;
import io.dorisgraph.internal.layout.rounds.ScratchSpace;
import io.dorisgraph.internal.layout.table.EntityTables;
import io.dorisgraph.internal.layout.table.Positions;
import io.dorisgraph.internal.layout.table.VariableTable;
import io.dorisgraph.internal.metadata.KeySummary;
import io.dorisgraph.internal.metadata.StorageTraits;
import io.dorisgraph.internal.row.Author;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.search.Search;
import io.dorisgraph.internal.search.SearchIndexes;
import io.dorisgraph.internal.search.ValueTables;
import io.dorisgraph.internal.search.doris.InvertedValues;
import io.dorisgraph.internal.search.doris.SearchAbility;
import io.dorisgraph.internal.search.doris.SearchProber;
import io.dorisgraph.internal.settings.ResourceSettings;
import io.dorisgraph.internal.settings.StoreSettings;
import io.dorisgraph.internal.sql.connection.Engine;
import io.dorisgraph.internal.sql.dialect.GraphDialect;
import io.dorisgraph.internal.sql.mapped.MappedGraph;
import io.dorisgraph.internal.sql.plan.World;
import io.dorisgraph.internal.sql.plan.WorldAt;
import io.dorisgraph.internal.store.cache.SharedReads;
import io.dorisgraph.internal.store.catalog.Catalog;
import io.dorisgraph.internal.store.catalog.IndexCatalog;
import io.dorisgraph.internal.store.catalog.ViewCatalog;
import io.dorisgraph.internal.store.catalog.WorldCatalog;
import io.dorisgraph.internal.store.catalog.WorldLeftovers;
import io.dorisgraph.internal.store.check.CommitChecks;
import io.dorisgraph.internal.store.check.UniqueKeys;
import io.dorisgraph.internal.store.commit.CommitLock;
import io.dorisgraph.internal.store.commit.CommitWriter;
import io.dorisgraph.internal.store.commit.Sequencer;
import io.dorisgraph.internal.store.commit.WriteBatch;
import io.dorisgraph.internal.store.freshness.ChangeClock;
import io.dorisgraph.internal.store.freshness.TopicVersions;
import io.dorisgraph.internal.store.index.IndexChanges;
import io.dorisgraph.internal.store.load.BulkLoad;
import io.dorisgraph.internal.store.load.PropertyWrite;
import io.dorisgraph.internal.store.read.ElementReader;
import io.dorisgraph.internal.store.read.JoinedLabelReader;
import io.dorisgraph.internal.store.read.Reads;
import io.dorisgraph.internal.store.stream.CommitStream;
import io.dorisgraph.internal.store.transaction.Buffer;
import io.dorisgraph.internal.store.transaction.CommitRequest;
import io.dorisgraph.internal.store.transaction.IndexRules;
import io.dorisgraph.internal.store.transaction.TransactionStart;
import io.dorisgraph.internal.store.transaction.VertexLookup;
import io.dorisgraph.internal.worlds.CommitLog;
import io.dorisgraph.internal.worlds.EventTiering;
import io.dorisgraph.internal.worlds.History;
import io.dorisgraph.internal.worlds.Merge;
import io.dorisgraph.internal.worlds.Purge;
import io.dorisgraph.internal.worlds.Revert;
import io.dorisgraph.internal.worlds.WorldDiffs;
import io.dorisgraph.internal.worlds.Worlds;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * One open database. It wires the parts of the store together and hands them out; none of them
 * refers back to it. It is safe to share between threads; a buffer or a load is not.
 */
public final class Store implements AutoCloseable {

  private final Tables tables;
  private final Engine engine;
  private final ResourceSettings resources;
  private final Extensions extensions;
  private final CommitStream commits;
  private final ChangeClock clock;
  private final TopicVersions versions = new TopicVersions();
  private final Catalog catalog;
  private final ViewCatalog views;
  private final IndexCatalog indexes;
  private final SharedReads sharedReads;
  private final Reads reads;
  private final ElementReader elements;
  private final JoinedLabelReader joinedLabels;
  private final IndexRules indexRules;
  private final UniqueKeys uniqueKeys;
  private final Sequencer sequencer;
  private final CommitLog commitLog;
  private final ScratchSpace scratch;
  private final ValueTables valueTables;

  private Store(Tables tables, ResourceSettings resources, Extensions extensions) {
    this.tables = tables;
    this.resources = resources;
    this.engine = tables.engine();
    this.extensions = extensions;
    this.commits = new CommitStream(tables);
    this.clock =
        new ChangeClock(
            tables, commits, resources.ttl(), () -> extensions.sharedCache().isPresent());
    this.catalog = new Catalog(tables, commits);
    // Caches and views are outdated before the catalog shows what a commit has made.
    List.of(clock, versions, catalog).forEach(commits::subscribe);
    commits.refresh();
    this.sharedReads = new SharedReads(tables, commits, clock, versions, extensions::sharedCache);
    this.reads = new Reads(tables, catalog, commits, clock, sharedReads, resources);
    this.elements = new ElementReader(tables, reads, catalog);
    this.views = new ViewCatalog(tables, commits, versions, versionLife());
    this.indexes = new IndexCatalog(tables, commits, versions);
    this.valueTables = new ValueTables(tables, commits, versions, catalog.worlds(), indexes);
    this.indexRules = new IndexRules(tables, indexes, resources);
    this.joinedLabels = new JoinedLabelReader(reads, catalog.worlds());
    this.uniqueKeys = new UniqueKeys(tables, indexes, elements, joinedLabels);
    this.commitLog = new CommitLog(tables, commits, catalog.worlds());
    this.scratch = new ScratchSpace(tables);
    this.sequencer =
        new Sequencer(
            new CommitWriter(tables, commits, catalog, indexRules, elements),
            new CommitChecks(tables, catalog.worlds(), clock, elements, indexRules, uniqueKeys),
            () -> extensions.commitLock().orElse(CommitLock.NONE).acquire());
  }

  /** Opens the database that the settings name. Tables on Doris are never altered by this. */
  public static Store open(StoreSettings settings, Extensions extensions) {
    if (settings.mapping() != null) {
      throw new DorisGraphException(
          ErrorCode.INVALID_ARGUMENT, "this needs a stored graph, and the settings have a mapping");
    }
    Tables tables =
        settings
            .connect()
            .<Tables>map(cluster -> orClose(() -> new DorisTables(cluster), cluster::close))
            .orElseGet(() -> DuckDbTables.open(settings.openFolder()));
    return open(tables, settings, extensions);
  }

  /** Takes over tables that are open. */
  public static Store open(Tables tables, StoreSettings settings, Extensions extensions) {
    return orClose(() -> new Store(tables, settings.resources(), extensions), tables::close);
  }

  public static Store open(StoreSettings settings) {
    return open(settings, Extensions.NONE);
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

  public ValueTables valueTables() {
    return valueTables;
  }

  /** Gives the engine what it needs before such an index is made. */
  public void prepareFor(LookupIndex index) {
    if (tables instanceof DorisTables) {
      InvertedValues.ensure(tables, index);
    }
  }

  public IndexRules indexRules() {
    return indexRules;
  }

  public boolean has(EngineFeature feature) {
    return tables.has(feature);
  }

  public WriterPolicy writers() {
    return tables.writers();
  }

  public GraphDialect dialect() {
    return engine.dialect();
  }

  public Tables tables() {
    return tables;
  }

  /** What a plan must allow for, if it is to run on these tables in that dialect. */
  public StorageTraits traits(GraphDialect dialect) {
    return writers().traits(dialect);
  }

  public WorldCatalog worlds() {
    return catalog.worlds();
  }

  public void checkExists(String world) {
    worlds().get(world, any -> true);
  }

  /**
   * How long the tables' version is believed. That of lake tables costs nothing to ask for, and
   * must be the one that a traversal's statements read.
   */
  public Duration versionLife() {
    return tables.hasGenerations() ? Duration.ZERO : resources.ttl();
  }

  /** The tables that are the graph, if they are not our own. */
  public Optional<MappedGraph> mapping() {
    return tables.mapping();
  }

  /** The same as a read of the world sees them. */
  public Optional<MappedGraph> mapping(World world) {
    return tables.mapping(world.top());
  }

  /** What a world's keys have ever held. */
  public KeySummary keys(String world) {
    return tables.mapping().map(MappedGraph::keys).orElseGet(() -> catalog.keys(world));
  }

  /** The key summary of a buffer's world, widened by the buffer's own writes. */
  public KeySummary keys(Buffer buffer) {
    String world = buffer.worldName();
    return buffer.widen(
        tables
            .mapping(buffer.at())
            .map(MappedGraph::keys)
            .orElseGet(() -> buffer.isPast() ? catalog.keys(world) : catalog.presentKeys(world)));
  }

  /** What they may hold now. */
  public KeySummary presentKeys(String world) {
    return catalog.presentKeys(world);
  }

  public Reads reads() {
    return reads;
  }

  public SharedReads sharedReads() {
    return sharedReads;
  }

  public CommitStream commits() {
    return commits;
  }

  public UniqueKeys uniqueKeys() {
    return uniqueKeys;
  }

  public CommitLog commitLog() {
    return commitLog;
  }

  public ScratchSpace scratch() {
    return scratch;
  }

  public WorldDiffs diffs() {
    return new WorldDiffs(worlds(), reads, writers());
  }

  public History history() {
    return new History(tables, commits, worlds(), elements, extensions.eventArchive());
  }

  public IndexChanges indexChanges() {
    return new IndexChanges(tables, worlds(), indexes, indexRules, elements, uniqueKeys, sequencer);
  }

  public Worlds worldChanges(Author author) {
    return new Worlds(tables, catalog, commitLog, indexChanges(), leftovers(), sequencer, author);
  }

  public Purge purge(Author author) {
    return new Purge(commitLog, sequencer, author);
  }

  public EventTiering tiering(Author author) {
    return new EventTiering(tables, commits, worlds(), sequencer, author);
  }

  public Merge merge(Merge.Request request, VertexLookup lookup) {
    return new Merge(commitLog, diffs(), elements, indexRules, uniqueKeys, lookup, request);
  }

  public Revert revert() {
    return new Revert(commitLog, diffs(), indexRules, uniqueKeys, this::newBuffer, sequencer);
  }

  /** Takes where to update its indexes. The caller closes it. */
  public Search newSearch(Executor updaters) {
    return new Search(
        tables, commits, versions, catalog, indexes, elements, resources.ttl(), updaters);
  }

  /** Probes what searches need of Doris. An embedded database has no results. */
  public Map<SearchAbility, Boolean> probeSearch() {
    return tables instanceof DorisTables doris
        ? new SearchProber(doris, worlds(), indexes, elements).run()
        : Map.of();
  }

  public SearchIndexes searchIndexes(String world) {
    return new SearchIndexes(tables, worlds(), indexes, reads, world);
  }

  public Positions positions() {
    return new Positions(tables);
  }

  public ElementReader elements() {
    return elements;
  }

  public JoinedLabelReader joinedLabels() {
    return joinedLabels;
  }

  public ChangeClock clock() {
    return clock;
  }

  public VariableTable variables(String world) {
    return new VariableTable(tables, world);
  }

  public Buffer newBuffer(WorldAt world) {
    return new Buffer(tables, indexRules, worlds(), world, resources.spillMegabytes());
  }

  /** The number of the last commit that this process knows of. */
  public long lastCommit() {
    return commits.lastCommit();
  }

  /**
   * Names a commit with its nonce, since copies of a database have one id and give the same
   * numbers.
   */
  public String version(long commit) {
    return commits.version(commit);
  }

  /** Whether the world has had a later commit, or one is being written. */
  public boolean hasMoved(String world, long commit) {
    return versions.hasChanged(world, commit);
  }

  /**
   * Whether a later commit has changed rows without events for them, or one that is being written
   * will.
   */
  public boolean hasBulkChange(String world, long commit) {
    return versions.hasChanged(world, Set.of(), commit);
  }

  /** Whether commits have written every row. */
  public boolean hasOnlyOwnRows() {
    return catalog.hasOnlyOwnRows();
  }

  /** Learns what other processes have committed. */
  public void catchUp() {
    commits.catchUp();
  }

  /** Fails unless the engine can read a row just now. */
  public void probe() {
    tables
        .mapping()
        .ifPresentOrElse(
            graph -> new TableQueries(engine).columns(graph.tables().get(0).from()),
            () -> new EntityTables(tables).hasRows(Entity.VERTEX));
  }

  /** To be taken before anything is read that a transaction's changes rest on. */
  public TransactionStart begin() {
    return new TransactionStart(clock.lastAdvance(), lastCommit());
  }

  /** Writes the changes of all the buffers, or none. */
  public void commit(Collection<Buffer> buffers, TransactionStart start, VertexLookup lookup) {
    sequencer.commit(CommitRequest.of(buffers, start, indexRules, lookup));
  }

  /** Starts a load into a world, which publishing it makes if need be. */
  public BulkLoad newLoad(String world) {
    return newLoad(world, Author.UNKNOWN);
  }

  public BulkLoad newLoad(String world, Author author) {
    tables.checkWritable();
    catchUp();
    return new BulkLoad(
        tables,
        worlds(),
        elements,
        indexRules,
        uniqueKeys,
        leftovers(),
        sequencer,
        WorldCatalog.checkName(world),
        author,
        lastCommit());
  }

  public PropertyWrite propertyWrite() {
    return new PropertyWrite(tables, worlds(), indexRules, uniqueKeys, sequencer);
  }

  /** See {@link Sequencer#commitAlone}. */
  @CanIgnoreReturnValue
  public <R> R commitAlone(Function<WriteBatch, R> planning) {
    return sequencer.commitAlone(planning);
  }

  /** How many statements have been sent to the engine. */
  public long statementCount() {
    return engine.statementCount();
  }

  @Override
  public void close() {
    sequencer.close();
    scratch.close();
    tables.close();
  }

  private WorldLeftovers leftovers() {
    return new WorldLeftovers(tables, views);
  }

  private static <T> T orClose(Supplier<T> opener, Runnable closer) {
    try {
      return opener.get();
    } catch (RuntimeException e) {
      closer.run();
      throw e;
    }
  }
}
