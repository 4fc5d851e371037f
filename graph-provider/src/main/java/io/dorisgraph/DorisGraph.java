package io.dorisgraph;

import com.google.common.collect.ImmutableList;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.internal.adapter.AdapterHost;
import io.dorisgraph.internal.adapter.Adapters;
import io.dorisgraph.internal.background.Scheduler;
import io.dorisgraph.internal.context.Caller;
import io.dorisgraph.internal.context.QueryContext;
import io.dorisgraph.internal.control.Retention;
import io.dorisgraph.internal.control.RunningQueries;
import io.dorisgraph.internal.executor.MemoryExecutor;
import io.dorisgraph.internal.graphindex.GraphIndex;
import io.dorisgraph.internal.gremlin.Strategies;
import io.dorisgraph.internal.gremlin.view.PathParser;
import io.dorisgraph.internal.gremlin.write.ValueFinder;
import io.dorisgraph.internal.input.CsvTable;
import io.dorisgraph.internal.layout.EngineFeature;
import io.dorisgraph.internal.layout.mapped.MappedTables;
import io.dorisgraph.internal.planner.KindNarrowing;
import io.dorisgraph.internal.planner.Planner;
import io.dorisgraph.internal.planner.ViewTracker;
import io.dorisgraph.internal.row.Author;
import io.dorisgraph.internal.search.Search;
import io.dorisgraph.internal.services.CypherService;
import io.dorisgraph.internal.services.Services;
import io.dorisgraph.internal.settings.MemoryBudget;
import io.dorisgraph.internal.settings.ResourceSettings;
import io.dorisgraph.internal.settings.StoreSettings;
import io.dorisgraph.internal.sql.connection.ConnectionLimits;
import io.dorisgraph.internal.store.Store;
import io.dorisgraph.internal.store.transaction.VertexLookup;
import io.dorisgraph.internal.structure.Database;
import io.dorisgraph.internal.structure.DorisFeatures;
import io.dorisgraph.internal.structure.Workspace;
import io.dorisgraph.internal.structure.WorldGraph;
import io.dorisgraph.internal.views.ViewMaintenance;
import io.dorisgraph.internal.views.Views;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.commons.configuration2.BaseConfiguration;
import org.apache.commons.configuration2.Configuration;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.service.ServiceRegistry;
import org.jspecify.annotations.Nullable;

/**
 * A TinkerPop graph over the shared entity tables, whose traversals compile to SQL.
 *
 * <pre>{@code
 * try (DorisGraph graph = DorisGraph.open(Path.of("dorisgraph-data"))) {
 *   GraphTraversalSource g = graph.traversal();
 *   g.addV("person").property("name", "Ada").iterate();
 *   graph.tx().commit();
 * }
 * }</pre>
 *
 * <p>A graph is safe to share between threads. Each thread has its own transaction.
 */
@Graph.OptIn(Graph.OptIn.SUITE_STRUCTURE_STANDARD)
public final class DorisGraph extends WorldGraph implements Graph {
  /** The setting for the folder of the embedded database. */
  public static final String DATA = StoreSettings.DATA;

  /** The setting for a database on Doris, such as {@code jdbc:doris://host:9030/graph?user=ada}. */
  public static final String URL = StoreSettings.URL;

  /** The setting for the password on Doris. Without it, DORISGRAPH_PASSWORD is read. */
  public static final String PASSWORD = StoreSettings.PASSWORD;

  /** The setting for a file whose first line is that password. */
  public static final String PASSWORD_FILE = StoreSettings.PASSWORD_FILE;

  /**
   * The setting for a file of {@code CREATE PROPERTY GRAPH}. The tables that it names are then the
   * graph, in place and read-only.
   */
  public static final String MAPPING = StoreSettings.MAPPING;

  /** The setting for the world of traversals that name none. */
  public static final String WORLD = StoreSettings.WORLD;

  /** The setting that refuses traversals which name no world, and the graph's own methods. */
  public static final String WORLD_REQUIRED = StoreSettings.WORLD_REQUIRED;

  /** The setting for how long history is kept, such as {@code 30d}. By default: for ever. */
  public static final String WORLD_RETENTION = ResourceSettings.RETENTION;

  /**
   * The setting for what a write to a vertex's key does if it does not say: single, list or set.
   */
  public static final String CARDINALITY = StoreSettings.CARDINALITY;

  /**
   * The setting for the executor of traversals that name none: auto, the default; sql; or memory.
   */
  public static final String EXECUTOR = ResourceSettings.EXECUTOR;

  /**
   * The setting for the size of the graph index and all caches together. By default they may take
   * half of the heap.
   */
  public static final String CACHE_MEGABYTES = ResourceSettings.CACHE_MEGABYTES;

  /** The setting for how late another program's rows may be seen: by default, 10 seconds. */
  public static final String CACHE_TTL_SECONDS = ResourceSettings.CACHE_TTL_SECONDS;

  /** The setting for whether the results of statements are cached, as by default they are. */
  public static final String CACHE_RESULTS = ResourceSettings.CACHE_RESULTS;

  /** The setting for the most rows that a view may have: by default, 20 million. */
  public static final String MAX_VIEW_ROWS = ResourceSettings.MAX_VIEW_ROWS;

  /**
   * The setting for the rows of all automatic views together. By default it is 5 million when
   * embedded, and otherwise 0, with which none is made.
   */
  public static final String AUTO_VIEW_ROWS = ResourceSettings.AUTO_VIEW_ROWS;

  /**
   * The setting for the most JSON that one element's properties may take: 8 Mi characters or less.
   */
  public static final String MAX_ELEMENT_CHARACTERS = ResourceSettings.MAX_ELEMENT_CHARACTERS;

  /**
   * The setting for the embedded engine's memory, beside the heap. By default: 80% of the
   * machine's.
   */
  public static final String ENGINE_MEGABYTES = ResourceSettings.ENGINE_MEGABYTES;

  /**
   * The setting for the disk space that the embedded engine may spill to when its memory is full.
   * By default: a quarter of what is free when the data folder is opened.
   */
  public static final String SPILL_MEGABYTES = ResourceSettings.SPILL_MEGABYTES;

  /** The setting for how many connections to Doris a graph may use at once. By default: 64. */
  public static final String MAX_CONNECTIONS = ConnectionLimits.MAX_CONNECTIONS;

  /** The setting for whose data this is: {@code tenant/organization/project}. */
  public static final String PROJECT = StoreSettings.PROJECT;

  /** Begins the settings of adapters, such as {@code dorisgraph.adapters.kafka.servers}. */
  public static final String ADAPTERS = StoreSettings.ADAPTERS;

  /**
   * The setting that keeps adapters and the graph index from working in the background, as for a
   * single command. The index is still built if {@link #EXECUTOR} is set.
   */
  public static final String PASSIVE = StoreSettings.PASSIVE;

  static {
    Strategies.registerFor(DorisGraph.class);
  }

  private final Adapters adapters;
  private final KindNarrowing narrowing;

  private DorisGraph(Database database, Adapters adapters) {
    // A program that can open the database's files or connections itself has every right.
    super(database, QueryContext.of(Caller.unrestricted(Author.UNKNOWN)), ValueFinder::new);
    this.adapters = adapters;
    this.narrowing = database.narrowing();
  }

  /** Closes this thread's transaction, then the database. Other uncommitted changes are dropped. */
  @Override
  public void close() {
    adapters.close();
    Database.of(this).scheduler().stopJobs();
    narrowing.finish();
    super.close();
  }

  /**
   * Runs a query in Cypher, in this thread's transaction, and returns a map for each row. If it
   * fails after it has written, the transaction cannot be committed. {@link DorisServices#cypher}
   * streams its rows, and takes any world.
   */
  public List<Map<String, @Nullable Object>> cypher(String query, Map<String, ?> parameters) {
    return ImmutableList.copyOf(CypherService.of(this).run(traversal(), query, parameters));
  }

  /** Opens the embedded database in a folder, setting it up on first use. */
  public static DorisGraph open(Path folder) {
    Configuration configuration = new BaseConfiguration();
    configuration.setProperty(Graph.GRAPH, DorisGraph.class.getName());
    configuration.setProperty(DATA, folder.toString());
    return open(configuration);
  }

  /** Opens a graph by its settings, which are this class's constants. GraphFactory calls this. */
  public static DorisGraph open(Configuration configuration) {
    StoreSettings settings = StoreSettings.of(configuration);
    DorisFeatures features = DorisFeatures.of(configuration.getString(CARDINALITY, "single"));
    Adapters adapters = new Adapters();
    Store store =
        settings.mapping() == null
            ? Store.open(settings, adapters)
            : Store.open(MappedTables.open(settings, CsvTable::open), settings, adapters);
    try {
      store.checkExists(settings.world());
    } catch (DorisGraphException e) {
      store.close();
      throw e;
    }
    Scheduler scheduler = new Scheduler();
    Search search = store.newSearch(scheduler);
    MemoryBudget memory = store.resources().memory();
    Database database =
        new Database(
            store,
            settings,
            scheduler,
            search,
            new GraphIndex(
                store,
                search::tableVersion,
                scheduler,
                !StoreSettings.isPassive(configuration) || configuration.containsKey(EXECUTOR)),
            new MemoryExecutor(memory, scheduler),
            new Planner(store.reads(), memory.planBytes()),
            new ViewTracker(store, PathParser::parse),
            new KindNarrowing(store),
            new RunningQueries(),
            new ServiceRegistry(),
            features,
            configuration);
    DorisGraph graph = new DorisGraph(database, adapters);
    try {
      graph.start(database);
      return graph;
    } catch (RuntimeException e) {
      graph.close();
      throw e;
    }
  }

  /** Registers the services, attaches the adapters and starts the background jobs. */
  private void start(Database database) {
    Store store = database.store();
    VertexLookup lookup = new ValueFinder(this);
    Views views = new Views(store, database.viewTracker(), Workspace.of(this));
    Services.register(database, views, lookup);
    narrowing.start(database.scheduler(), StoreSettings.isPassive(database.configuration()));
    if (!StoreSettings.isPassive(database.configuration())
        && !store.has(EngineFeature.MULTI_PROCESS)) {
      database
          .scheduler()
          .every("Updating property indexes", Duration.ofSeconds(5), store.valueTables()::maintain);
    }
    ViewMaintenance.schedule(store, views, database.viewTracker(), database.scheduler());
    adapters.attach(
        new AdapterHost(store, database.settings().world(), lookup, database.scheduler()),
        database.services(),
        database.configuration());
    // This comes last, since adapters say which events they still need.
    Retention.schedule(store, database.scheduler());
  }
}
