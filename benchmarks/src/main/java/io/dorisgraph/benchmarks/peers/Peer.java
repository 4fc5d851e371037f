package io.dorisgraph.benchmarks.peers;

import com.google.common.base.Ascii;
import io.dorisgraph.benchmarks.graphs.CsvGraph;
import io.dorisgraph.benchmarks.graphs.Dataset;
import io.dorisgraph.benchmarks.graphs.Dialect;
import io.dorisgraph.benchmarks.graphs.SocialWorkloads;
import io.dorisgraph.benchmarks.graphs.Source;
import io.dorisgraph.benchmarks.graphs.Workload;
import java.util.List;
import java.util.Optional;

/** The columns of the tables. */
public enum Peer {
  DORISGRAPH("DorisGraph", Dialect.DORISGRAPH),
  IN_CYPHER("DorisGraph, in Cypher", Dialect.NEO4J),
  SQL_ONLY("DorisGraph, SQL only", Dialect.DORISGRAPH),
  SMALL_BUDGET("With a tenth of the memory", Dialect.DORISGRAPH),
  BUSY("While one client commits", Dialect.DORISGRAPH),
  VIEWS("With views", Dialect.DORISGRAPH),
  BUSY_VIEWS("With views", Dialect.DORISGRAPH),
  BUSY_SQL("Without views", Dialect.DORISGRAPH),
  PROPERTY_INDEX("With a property index", Dialect.DORISGRAPH),
  ROOT("Root", Dialect.DORISGRAPH),
  FORK("Fork", Dialect.DORISGRAPH),
  DEEP_FORK("Three forks deep", Dialect.DORISGRAPH),
  CROWDED("Beside " + Forks.CROWD + " forks", Dialect.DORISGRAPH),
  SERVED("DorisGraph, served", Dialect.DORISGRAPH),
  TINKERGRAPH("TinkerGraph", Dialect.TINKERPOP),
  TINKERGRAPH_SERVED("TinkerGraph, served", Dialect.TINKERPOP),
  KUZU("Kuzu", Dialect.KUZU),
  NEO4J("Neo4j", Dialect.NEO4J),
  ARCADEDB("ArcadeDB", Dialect.ARCADEDB),
  SQLG("Sqlg on PostgreSQL", Dialect.SQLG),
  JANUSGRAPH("JanusGraph", Dialect.TINKERPOP),
  STOCK_SQLG("Sqlg on our tables", Dialect.SQLG),
  HAND_WRITTEN("Hand-written SQL", Dialect.DORISGRAPH),
  SNB_BY_HAND("Hand-written SQL", Dialect.DORISGRAPH),
  PLAIN_LOOPS("Plain loops", Dialect.DORISGRAPH),
  MAPPED("DorisGraph", Dialect.DORISGRAPH),
  MAPPED_BY_HAND("Hand-written SQL", Dialect.DORISGRAPH);

  /** How many ask a server at once. */
  public static final int CLIENTS = 32;

  private final String title;
  private final Dialect dialect;

  Peer(String title, Dialect dialect) {
    this.title = title;
    this.dialect = dialect;
  }

  public String title() {
    return title;
  }

  public Dialect dialect() {
    return dialect;
  }

  /** The name of the Maven project whose class path goes before ours, if there is one. */
  public Optional<String> libraries() {
    return switch (this) {
      case KUZU, NEO4J, ARCADEDB, SQLG, JANUSGRAPH -> Optional.of(Ascii.toLowerCase(name()));
      case STOCK_SQLG -> SQLG.libraries();
      default -> Optional.empty();
    };
  }

  /** The name of its {@link CypherDatabase}, if it is asked in Cypher. */
  public Optional<String> driver() {
    return switch (this) {
      case KUZU -> Optional.of("KuzuDatabase");
      case NEO4J -> Optional.of("Neo4jDatabase");
      case ARCADEDB -> Optional.of("ArcadeDatabase");
      default -> Optional.empty();
    };
  }

  /** The least release of Java that it runs on. */
  public int java() {
    return this == ARCADEDB ? 21 : 17;
  }

  public List<String> jvmOptions() {
    // Its analytical view uses SIMD only with this module.
    return this == ARCADEDB ? List.of("--add-modules=jdk.incubator.vector") : List.of();
  }

  /** The peer whose store it reads. */
  public Peer owner() {
    return switch (this) {
      case TINKERGRAPH, KUZU, NEO4J, ARCADEDB, SQLG, JANUSGRAPH -> this;
      case TINKERGRAPH_SERVED -> TINKERGRAPH;
      default -> DORISGRAPH;
    };
  }

  /** Whether a query can be stopped by interrupting its thread, with no harm to the store. */
  public boolean isInterruptible() {
    return this == TINKERGRAPH || this == IN_CYPHER || dialect == Dialect.DORISGRAPH;
  }

  /** Whether a client commits without pause while it reads. */
  public boolean isBusy() {
    return this == BUSY || this == BUSY_VIEWS || this == BUSY_SQL;
  }

  public boolean answers(Workload workload) {
    return switch (this) {
      case HAND_WRITTEN -> HandWritten.answers(workload);
      case PROPERTY_INDEX -> workload.equals(SocialWorkloads.ONE_HOP_BY_NAME);
      case MAPPED, MAPPED_BY_HAND -> ParquetTables.answers(workload);
      default -> true;
    };
  }

  public void load(Site site, Dataset dataset) throws Exception {
    switch (this) {
      case DORISGRAPH -> DorisGraphs.load(site);
      case TINKERGRAPH -> TinkerGraphs.load(site, dataset).close();
      case KUZU, NEO4J, ARCADEDB -> {
        try (CypherContender contender = CypherContender.open(this, site)) {
          contender.database().load(new CsvGraph(site.csv()), dataset);
        }
      }
      case SQLG -> Sqlgs.load(site);
      case JANUSGRAPH -> JanusGraphs.load(site);
      default -> throw new IllegalStateException(this + " has no store");
    }
  }

  /** What follows a load, and is no part of its time. */
  public void finishLoading(Site site) {
    if (this == DORISGRAPH) {
      DorisGraphs.loadOtherWorld(site);
    }
  }

  public Contender open(Site site, Dataset dataset) throws Exception {
    return switch (this) {
      case DORISGRAPH, BUSY -> IndexedContender.of(site, DorisGraphs.open(site, g -> g));
      // Its index does not fit, so there is nothing to wait for.
      case SMALL_BUDGET -> DorisGraphs.open(site, g -> g);
      case SQL_ONLY, BUSY_SQL -> DorisGraphs.open(site, DorisGraphs::inSql);
      case IN_CYPHER -> new CypherContender(new DorisCypher(DorisGraphs.graph(site)), dialect);
      case VIEWS, BUSY_VIEWS -> DorisGraphs.withViews(site, dataset.viewPaths());
      case PROPERTY_INDEX -> DorisGraphs.withIndexOnNames(site);
      case ROOT -> Forks.chain(site, dataset, 0);
      case FORK -> Forks.chain(site, dataset, 1);
      case DEEP_FORK -> Forks.chain(site, dataset, 3);
      case CROWDED -> Forks.crowdedRoot(site, dataset);
      case SERVED -> Served.dorisGraph(site);
      case TINKERGRAPH -> GremlinContender.of(TinkerGraphs.load(site, dataset), dialect, null);
      case TINKERGRAPH_SERVED -> Served.tinkerGraph(site, dataset);
      case KUZU, NEO4J, ARCADEDB -> CypherContender.open(this, site);
      case SQLG -> GremlinContender.of(Sqlgs.onPostgres(site), dialect, Source.ID_KEY);
      case JANUSGRAPH -> GremlinContender.of(JanusGraphs.open(site), dialect, Source.ID_KEY);
      case STOCK_SQLG -> GremlinContender.of(Sqlgs.onOurTables(site), dialect, "_id");
      case HAND_WRITTEN -> new HandWritten(site);
      case SNB_BY_HAND -> new HandWrittenSnb(site);
      case PLAIN_LOOPS -> throw new IllegalStateException(this + " answers no query");
      case MAPPED -> ParquetTables.mapped(site);
      case MAPPED_BY_HAND -> ParquetTables.byHand(site);
    };
  }
}
