package io.dorisgraph.benchmarks;

import com.google.common.collect.Iterables;
import io.dorisgraph.benchmarks.graphs.Workload;
import io.dorisgraph.benchmarks.peers.Peer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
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
  /** In the order in which they run. The last to use a graph is the one that writes to it. */
  enum Table {
    CACHES,
    CLIENTS,
    PEERS,
    VIEWS,
    SCALE,
    WEAR
  }

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  @Option(names = "--quick", description = "Graphs of a tenth the size, and shorter iterations.")
  boolean quick;

  @Option(
      names = "--url",
      description =
          "Run DorisGraph on this Doris database, in worlds of its own, which stay there.")
  @Nullable String url;

  @Option(
      names = "--peers",
      split = ",",
      paramLabel = "PEER",
      description = "Default: tinkergraph,sqlg,janusgraph,stock_sqlg,sql.")
  List<Peer> peers =
      List.of(Peer.TINKERGRAPH, Peer.SQLG, Peer.JANUSGRAPH, Peer.STOCK_SQLG, Peer.SQL);

  @Option(names = "--chart", paramLabel = "FILE", description = "Draw the table of peers, as SVG.")
  @Nullable Path chart;

  @Parameters(
      paramLabel = "TABLE",
      description = "Any of caches, clients, peers, views, scale and wear (default: all).")
  List<Table> tables = List.of(Table.values());

  private Main() {}

  public static void main(String[] arguments) {
    System.exit(
        new CommandLine(new Main()).setCaseInsensitiveEnumValuesAllowed(true).execute(arguments));
  }

  @Override
  public Integer call() throws IOException {
    try (Arena arena = new Arena(quick, Optional.ofNullable(url))) {
      Runtime.getRuntime().addShutdownHook(new Thread(arena::abandon));
      for (Table table : EnumSet.copyOf(tables)) {
        System.out.print(
            switch (table) {
              case CACHES ->
                  compare(
                          arena,
                          "Caches, ms",
                          Trial.Task.READ,
                          Fixture.SOCIAL,
                          List.of(Peer.DORISGRAPH, Peer.UNCACHED, Peer.RESULT_CACHE))
                      .text(List.of());
              case CLIENTS ->
                  compare(
                          arena,
                          Peer.CLIENTS + " WebSocket clients",
                          Trial.Task.SERVE,
                          Fixture.SOCIAL,
                          List.of(Peer.SERVED, Peer.TINKERGRAPH_SERVED))
                      .text(List.of());
              case PEERS -> peers(arena);
              case VIEWS -> views(arena);
              case SCALE -> scale(arena);
              case WEAR -> wear(arena);
            });
      }
    }
    return 0;
  }

  private String peers(Arena arena) throws IOException {
    List<Peer> all =
        Stream.concat(
                Stream.of(Peer.DORISGRAPH),
                peers.stream().filter(peer -> peer != Peer.SQL || url == null))
            .toList();
    Comparison table = compare(arena, "Peers, ms", Trial.Task.READ, Fixture.SOCIAL, all);
    for (Peer peer : Iterables.filter(all, Peer::hasStore)) {
      table.add(peer.title(), arena.run(Trial.Task.LOAD, peer, Fixture.SOCIAL));
      table.add(peer.title(), arena.run(Trial.Task.WRITE, peer, Fixture.SOCIAL));
    }
    if (chart != null) {
      Files.writeString(chart, Chart.of(table.ratios()));
    }
    return table.text(heavy(arena, Fixture.SOCIAL));
  }

  private String views(Arena arena) throws IOException {
    // This must run before there are views.
    arena.run(Trial.Task.READ, Peer.DORISGRAPH, Fixture.SUPPLY_CHAIN);
    List<Peer> all =
        Stream.concat(
                Stream.of(Peer.VIEWS, Peer.DORISGRAPH),
                peers.stream().filter(peer -> peer != Peer.SQL))
            .toList();
    return compare(arena, "Supply chain, ms", Trial.Task.READ, Fixture.SUPPLY_CHAIN, all)
        .text(heavy(arena, Fixture.SUPPLY_CHAIN));
  }

  private static String scale(Arena arena) throws IOException {
    Comparison table = new Comparison("Scale, without caches and in a 1 GB heap, ms");
    for (Fixture fixture : List.of(Fixture.SOCIAL_AGAIN, Fixture.SOCIAL_TENFOLD)) {
      String column = fixture == Fixture.SOCIAL_AGAIN ? "The graph" : "Ten times the graph";
      table.add(column, arena.run(Trial.Task.READ, Peer.UNCACHED, fixture));
      table.add(column, arena.run(Trial.Task.LOAD, Peer.DORISGRAPH, fixture));
    }
    return table.text(List.of());
  }

  private static String wear(Arena arena) throws IOException {
    Comparison table = new Comparison("Wear, without caches, ms");
    table.add("Freshly loaded", arena.run(Trial.Task.READ, Peer.UNCACHED, Fixture.SOCIAL_AGAIN));
    arena.run(Trial.Task.WEAR, Peer.DORISGRAPH, Fixture.SOCIAL_AGAIN);
    table.add(
        "After scattered writes",
        arena.run(Trial.Task.READ, Peer.UNCACHED, Fixture.SOCIAL_AGAIN, "worn"));
    return table.text(List.of());
  }

  private static Comparison compare(
      Arena arena, String title, Trial.Task task, Fixture fixture, List<Peer> contenders)
      throws IOException {
    Comparison table = new Comparison(title);
    for (Peer peer : contenders) {
      table.add(peer.title(), arena.run(task, peer, fixture));
      table.checkAnswers();
    }
    return table;
  }

  private static List<String> heavy(Arena arena, Fixture fixture) {
    return arena.workloads(fixture).stream()
        .filter(workload -> workload.kind() == Workload.Kind.HEAVY)
        .map(Workload::name)
        .toList();
  }
}
