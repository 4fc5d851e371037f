package io.dorisgraph.benchmarks;

import com.google.common.collect.ImmutableList;
import io.dorisgraph.benchmarks.peers.Peer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "benchmarks/run",
    description = "Time DorisGraph beside its peers, and print the tables as Markdown.")
public final class Main implements Callable<Integer> {
  /** In the order in which they run. */
  enum Table {
    STARTUP,
    FILES,
    ARROW,
    KAFKA,
    LAKE,
    PEERS,
    COMMITS,
    SNB,
    LSQB,
    CYPHER,
    AGREEMENT,
    ALGORITHMS,
    BUILD,
    INDEX,
    BUSY,
    BUDGET,
    SQL,
    MAPPED,
    VIEWS,
    CLIENTS,
    SCALE,
    LOOKUPS,
    FORKS,
    CROWD,
    MERGES,
    WEAR,
    SEARCH
  }

  private static final ImmutableList<Peer> OTHERS =
      ImmutableList.of(
          Peer.TINKERGRAPH,
          Peer.KUZU,
          Peer.NEO4J,
          Peer.ARCADEDB,
          Peer.SQLG,
          Peer.JANUSGRAPH,
          Peer.STOCK_SQLG);
  private static final String OTHER_NAMES =
      "tinkergraph, kuzu, neo4j, arcadedb, sqlg, janusgraph and stock_sqlg";

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  @Option(names = "--quick", description = "Graphs of a tenth the size, and shorter measurements.")
  boolean quick;

  @Option(
      names = "--sql",
      description =
          "Turn DorisGraph's graph index off, as for a graph that does not fit into memory.")
  boolean inSql;

  @Option(
      names = "--url",
      description =
          "Run DorisGraph on this Doris database, in worlds of its own, which stay there.")
  @Nullable String url;

  @Option(
      names = "--peers",
      split = ",",
      paramLabel = "PEER",
      description = "Any of " + OTHER_NAMES + " (default: all).")
  List<Peer> peers = OTHERS;

  @Option(
      names = "--workloads",
      paramLabel = "REGEX",
      description = "Only the workloads in whose names this is found, whatever the case.")
  Pattern workloads = Pattern.compile("");

  @Option(
      names = "--data",
      paramLabel = "FOLDER",
      description =
          "Keep the generated graphs and the loaded stores here, and use those of earlier runs.")
  @Nullable Path data;

  @Option(
      names = "--ldbc",
      paramLabel = "FOLDER",
      description = "Run snb and lsqb on LDBC's own CSV files in this folder.")
  @Nullable Path ldbc;

  @Option(
      names = "--cypher",
      paramLabel = "FOLDER",
      description =
          "LDBC's own .cypher files of SNB and LSQB, without which the table cypher is left out.")
  @Nullable Path cypher;

  @Option(names = "--seed", description = "The first seed of agreement (default: 1).")
  long seed = 1;

  @Option(
      names = "--graph",
      paramLabel = "GRAPH",
      description = "The graph of build, index, busy and budget: social (default), snb or lsqb.")
  Fixture graph = Fixture.SOCIAL;

  @Option(
      names = "--cap",
      paramLabel = "SECONDS",
      description = "Break a query off after so long (default: 15).")
  int cap = 15;

  @Option(names = "--chart", paramLabel = "FILE", description = "Draw the table of peers, as SVG.")
  @Nullable Path chart;

  @Parameters(
      paramLabel = "TABLE",
      description =
          "Any of startup, files, arrow, kafka, lake, peers, commits, snb, lsqb, cypher, agreement, algorithms, build, index, busy, budget, sql, mapped, views, clients, scale, lookups, forks, crowd, merges, wear and search (default: all).")
  List<Table> tables = List.of(Table.values());

  private Main() {}

  public static void main(String[] arguments) {
    System.exit(
        new CommandLine(new Main()).setCaseInsensitiveEnumValuesAllowed(true).execute(arguments));
  }

  @Override
  public Integer call() throws Exception {
    Optional<String> mistake = mistake();
    if (mistake.isPresent()) {
      System.err.println(mistake.get());
      return CommandLine.ExitCode.USAGE;
    }
    try (Arena arena = new Arena(options(), Optional.ofNullable(url), absolute(data))) {
      Runtime.getRuntime().addShutdownHook(new Thread(arena::abandon));

      Reports reports = new Reports(arena, peers);
      for (Table table : EnumSet.copyOf(tables)) {
        System.out.print(
            switch (table) {
              case STARTUP -> arena.startup();
              case FILES -> arena.files();
              case ARROW -> arena.arrow();
              case KAFKA -> arena.kafka();
              case LAKE -> arena.lake();
              case SQL -> url == null ? reports.handWritten() : "";
              case MAPPED -> url == null ? reports.mapped() : "";
              case COMMITS -> reports.commits();
              case SNB -> reports.interactive();
              case LSQB -> reports.lsqb();
              case CYPHER -> cypher == null ? "" : reports.cypher();
              case AGREEMENT -> peers.contains(Peer.NEO4J) ? arena.agreement(seed) : "";
              case ALGORITHMS -> reports.algorithms();
              case BUILD -> reports.build(graph);
              case INDEX -> reports.index(graph);
              case BUDGET -> reports.budget(graph);
              case BUSY -> reports.busy(graph);
              case CLIENTS -> reports.clients();
              case SCALE -> reports.scale();
              case LOOKUPS -> reports.lookups();
              case FORKS -> reports.forks();
              case CROWD -> reports.crowd();
              case MERGES -> reports.merges();
              case SEARCH -> arena.searches();
              case WEAR -> reports.wear();
              case PEERS -> reports.peers(Optional.ofNullable(chart));
              case VIEWS -> reports.views();
            });
      }
    }
    return 0;
  }

  private Optional<String> mistake() {
    if (!OTHERS.containsAll(peers)) {
      return Optional.of("--peers takes " + OTHER_NAMES);
    } else if (!Set.of(Fixture.SOCIAL, Fixture.SNB, Fixture.LSQB).contains(graph)) {
      return Optional.of("--graph takes social, snb or lsqb");
    } else if (cap < 1) {
      return Optional.of("--cap takes at least 1");
    } else if (ldbc != null && !Files.isDirectory(ldbc)) {
      return Optional.of("--ldbc takes a folder, and " + ldbc + " is none");
    } else if (cypher == null ? tables.equals(List.of(Table.CYPHER)) : !Files.isDirectory(cypher)) {
      return Optional.of(
          "--cypher takes the folder of LDBC's own queries, and the table cypher needs it");
    }
    Options options = options();
    boolean picked =
        Stream.of(Fixture.values())
            .filter(fixture -> !fixture.isInCypher())
            .map(fixture -> fixture.dataset(options))
            .anyMatch(
                dataset ->
                    !options.pick(dataset.reads()).isEmpty()
                        || !options.pick(dataset.writes()).isEmpty());
    return picked ? Optional.empty() : Optional.of("No workload matches --workloads " + workloads);
  }

  private Options options() {
    return new Options(
        quick,
        inSql,
        workloads.pattern(),
        Duration.ofSeconds(cap),
        absolute(ldbc),
        absolute(cypher));
  }

  /** Trials run in another folder. */
  private static Optional<Path> absolute(@Nullable Path path) {
    return Optional.ofNullable(path).map(given -> given.toAbsolutePath().normalize());
  }
}
