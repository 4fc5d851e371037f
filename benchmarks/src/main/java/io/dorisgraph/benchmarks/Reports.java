package io.dorisgraph.benchmarks;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.collect.Maps;
import io.dorisgraph.benchmarks.graphs.Workload;
import io.dorisgraph.benchmarks.peers.Peer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The tables of a run, as Markdown: who is compared with whom, and on what. */
record Reports(Arena arena, List<Peer> peers) {
  private static final Entrant OURS = new Entrant(Peer.DORISGRAPH, Fixture.SOCIAL);
  private static final Entrant IN_SQL = new Entrant(Peer.SQL_ONLY, Fixture.SOCIAL);

  /** The copy for the second entrant of a JVM, which only reads. */
  private static final String TWIN = "twin";

  String peers(Optional<Path> chart) throws IOException {
    Comparison table = new Comparison("Peers, ms");
    read(table, Fixture.SOCIAL, withOurs(peer -> true));
    for (Peer peer : withOurs(peer -> peer.owner() == peer)) {
      Entrant entrant = new Entrant(peer, Fixture.SOCIAL);
      if (!arena.writes(Fixture.SOCIAL).isEmpty()) {
        table.add(peer.title(), arena.run(Trial.Task.LOAD, entrant));
        table.add(peer.title(), arena.run(Trial.Task.WRITE, entrant.on("written")));
      }
    }
    if (chart.isPresent()) {
      Files.writeString(chart.get(), Chart.of(table.ratios()));
    }
    return text(table, Fixture.SOCIAL) + table.againstTheFastest(arena.reads(Fixture.SOCIAL));
  }

  String commits() throws IOException {
    return commits("the graph", Fixture.SOCIAL)
        + commits("ten times the graph", Fixture.SOCIAL_TENFOLD);
  }

  private String commits(String graph, Fixture fixture) throws IOException {
    Comparison table = new Comparison("A load and commits on " + graph + ", ms");
    for (Peer peer : withOurs(Peer.KUZU::equals)) {
      Entrant entrant = new Entrant(peer, fixture);
      table.add(peer.title(), arena.run(Trial.Task.LOAD, entrant));
      table.add(peer.title(), arena.run(Trial.Task.WRITE, entrant.on("written")));
      table.add(peer.title(), arena.run(Trial.Task.COMMIT, entrant.on("committed")));
    }
    return table.text(List.of());
  }

  String interactive() throws IOException {
    Comparison table = new Comparison("SNB's interactive reads, ms");
    read(table, Fixture.SNB, forSnb());
    return text(table, Fixture.SNB) + table.againstTheFastest(arena.reads(Fixture.SNB));
  }

  String cypher() throws IOException {
    return cypher("SNB's interactive reads", Fixture.SNB_IN_CYPHER, Fixture.SNB)
        + cypher("LSQB", Fixture.LSQB_IN_CYPHER, Fixture.LSQB);
  }

  /**
   * Our Gremlin and Kuzu's Cypher ask the same of the same graph, but under other names and for
   * other columns.
   */
  private String cypher(String name, Fixture fixture, Fixture ours) throws IOException {
    Comparison table = new Comparison(name + " in LDBC's own Cypher, ms");
    add(
        table,
        Trial.Task.READ,
        fixture,
        Stream.of(Peer.IN_CYPHER, Peer.NEO4J)
            .filter(peer -> peer == Peer.IN_CYPHER || peers.contains(peer))
            .toList());
    for (Peer peer : withOurs(Peer.KUZU::equals)) {
      table.add(
          peer == Peer.KUZU ? "Kuzu, in its own forms" : "DorisGraph, in Gremlin",
          arena.run(Trial.Task.READ, new Entrant(peer, ours)));
      if (ours == Fixture.LSQB) {
        table.checkAnswers();
      }
    }
    return text(table, fixture);
  }

  String lsqb() throws IOException {
    Comparison table = new Comparison("LSQB, ms");
    read(table, Fixture.LSQB, forSnb());
    return text(table, Fixture.LSQB) + table.againstTheFastest(arena.reads(Fixture.LSQB));
  }

  /** TinkerGraph cannot hold the larger graph in the heap that all have. */
  String algorithms() throws IOException {
    return algorithms("ten times the graph", Fixture.SOCIAL_TENFOLD, Peer.ARCADEDB)
        + algorithms("the graph", Fixture.SOCIAL, Peer.TINKERGRAPH);
  }

  private String algorithms(String graph, Fixture fixture, Peer other) throws IOException {
    Comparison table = new Comparison("Algorithms on " + graph + ", ms");
    add(table, Trial.Task.ALGORITHMS, fixture, List.of(Peer.DORISGRAPH, Peer.PLAIN_LOOPS));
    add(table, Trial.Task.ALGORITHMS, fixture, peers.contains(other) ? List.of(other) : List.of());
    return table.text(List.of());
  }

  String build(Fixture fixture) throws IOException {
    Comparison table = new Comparison("The first queries, and building the index, ms");
    add(table, Trial.Task.BUILD, fixture, List.of(Peer.DORISGRAPH, Peer.SQL_ONLY));
    return table.text(List.of());
  }

  String index(Fixture fixture) throws IOException {
    return text(
        pair(
            "The index beside SQL, ms",
            new Entrant(Peer.DORISGRAPH, fixture),
            new Entrant(Peer.SQL_ONLY, fixture).on(TWIN)),
        fixture);
  }

  /** The commits change the answers, so those are not compared. */
  String busy(Fixture fixture) throws IOException {
    Comparison table = new Comparison("Reads beside a client that commits without pause, ms");
    table.add("Alone", arena.run(Trial.Task.READ, new Entrant(Peer.DORISGRAPH, fixture)));
    table.add(
        Peer.BUSY.title(), arena.run(Trial.Task.READ, new Entrant(Peer.BUSY, fixture).on("busy")));
    return text(table, fixture);
  }

  /** The index gets about half of the budget, so that is a fifth of the index's size. */
  String budget(Fixture fixture) throws IOException {
    Map<String, Figure> built = arena.run(Trial.Task.BUILD, new Entrant(Peer.DORISGRAPH, fixture));
    int megabytes = (int) Math.ceil(requireNonNull(built.get(BuildTrial.MEGABYTES)).value() / 5);
    return text(
        pair(
            "A budget of " + megabytes + " MB, ms",
            new Entrant(Peer.SQL_ONLY, fixture),
            new Entrant(Peer.SMALL_BUDGET, fixture, TWIN, OptionalInt.of(megabytes))),
        fixture);
  }

  String handWritten() throws IOException {
    return text(
            pair(
                "Hand-written SQL, ms",
                new Entrant(Peer.HAND_WRITTEN, Fixture.SOCIAL).on(TWIN),
                IN_SQL),
            Fixture.SOCIAL)
        + text(
            pair(
                "SNB beside hand-written SQL, ms",
                new Entrant(Peer.SNB_BY_HAND, Fixture.SNB).on(TWIN),
                new Entrant(Peer.SQL_ONLY, Fixture.SNB)),
            Fixture.SNB);
  }

  String mapped() throws IOException {
    return text(
        pair(
            "Mapped Parquet tables, ms",
            new Entrant(Peer.MAPPED_BY_HAND, Fixture.SOCIAL),
            new Entrant(Peer.MAPPED, Fixture.SOCIAL)),
        Fixture.SOCIAL);
  }

  String views() throws IOException {
    Comparison table =
        pair(
            "Supply chain, ms",
            new Entrant(Peer.VIEWS, Fixture.SUPPLY_CHAIN).on("views"),
            new Entrant(Peer.SQL_ONLY, Fixture.SUPPLY_CHAIN));
    read(table, Fixture.SUPPLY_CHAIN, peers);
    // The commits change the answers, so those are not compared.
    Comparison busy =
        new Comparison("Supply chain, beside a client that commits without pause, ms");
    for (Peer peer : List.of(Peer.BUSY_VIEWS, Peer.BUSY_SQL)) {
      busy.add(
          peer.title(),
          arena.run(
              Trial.Task.READ,
              new Entrant(peer, Fixture.SUPPLY_CHAIN).on(Ascii.toLowerCase(peer.name()))));
    }
    return text(table, Fixture.SUPPLY_CHAIN) + text(busy, Fixture.SUPPLY_CHAIN);
  }

  String clients() throws IOException {
    Comparison table = new Comparison(Peer.CLIENTS + " WebSocket clients");
    add(table, Trial.Task.SERVE, Fixture.SOCIAL, List.of(Peer.SERVED, Peer.TINKERGRAPH_SERVED));
    return table.text(List.of());
  }

  String scale() throws IOException {
    List<Entrant> sizes = List.of(OURS, new Entrant(Peer.DORISGRAPH, Fixture.SOCIAL_TENFOLD));
    List<String> titles = List.of("The graph", "Ten times the graph");
    List<Map<String, Figure>> reads = arena.inTurns(sizes.get(0), sizes.get(1));
    Comparison table = new Comparison("Scale, ms");
    for (int i = 0; i < sizes.size(); i++) {
      table.add(titles.get(i), medians(reads.get(i)));
      table.add(titles.get(i), arena.run(Trial.Task.LOAD, sizes.get(i)));
      if (!arena.isInSql()) {
        table.add(titles.get(i), arena.run(Trial.Task.BUILD, sizes.get(i)));
      }
    }
    return text(table, Fixture.SOCIAL);
  }

  String lookups() throws IOException {
    Comparison table = new Comparison("A start by an indexed property, in SQL, ms");
    List<String> titles = List.of("The graph", "Ten times the graph");
    List<Map<String, Figure>> reads =
        arena.inTurns(
            new Entrant(Peer.PROPERTY_INDEX, Fixture.SOCIAL).on("indexed"),
            new Entrant(Peer.PROPERTY_INDEX, Fixture.SOCIAL_TENFOLD).on("indexed"));
    for (int i = 0; i < titles.size(); i++) {
      table.add(titles.get(i), medians(reads.get(i)));
    }
    return table.text(List.of());
  }

  /** Graphs of two sizes share no start, so only the medians can be compared. */
  private static Map<String, Figure> medians(Map<String, Figure> reads) {
    return Maps.transformValues(reads, figure -> Figure.of(figure.value(), figure.outcome()));
  }

  String forks() throws IOException {
    List<Peer> depths = List.of(Peer.ROOT, Peer.FORK, Peer.DEEP_FORK);
    List<Map<String, Figure>> reads =
        arena.inTurns(
            depths.stream()
                .map(peer -> new Entrant(peer, Fixture.SOCIAL).on("forked"))
                .toArray(Entrant[]::new));
    Comparison table = new Comparison("Forks that have each changed 1%, ms");
    for (int i = 0; i < depths.size(); i++) {
      table.add(depths.get(i).title(), reads.get(i));
    }
    return text(table, Fixture.SOCIAL);
  }

  String crowd() throws IOException {
    return text(
        pair("A root world, ms", OURS, new Entrant(Peer.CROWDED, Fixture.SOCIAL).on("crowded")),
        Fixture.SOCIAL);
  }

  String merges() throws IOException {
    Comparison table = new Comparison("Fork, diff and merge, ms");
    table.add("A hundredth of the graph", merges(Fixture.SOCIAL_HUNDREDTH));
    table.add("The graph", merges(Fixture.SOCIAL));
    table.add("Ten times the graph", merges(Fixture.SOCIAL_TENFOLD));
    return table.text(List.of());
  }

  private Map<String, Figure> merges(Fixture fixture) throws IOException {
    return arena.run(Trial.Task.MERGE, new Entrant(Peer.DORISGRAPH, fixture).on("merged"));
  }

  String wear() throws IOException {
    Entrant worn = IN_SQL.on("worn");
    arena.run(Trial.Task.WEAR, worn);
    List<Map<String, Figure>> reads = arena.inTurns(IN_SQL, worn);
    Comparison table = new Comparison("Wear, in SQL, ms");
    table.add("Freshly loaded", reads.get(0));
    table.add("After scattered writes", reads.get(1));
    return table.text(List.of());
  }

  /**
   * The Gremlin of SNB and LSQB finds vertices by their own ids, which JanusGraph and Sqlg lack.
   */
  private List<Peer> forSnb() {
    return withOurs(peer -> peer == Peer.TINKERGRAPH || peer.driver().isPresent());
  }

  private List<Peer> withOurs(Predicate<Peer> others) {
    return Stream.concat(Stream.of(Peer.DORISGRAPH), peers.stream().filter(others)).toList();
  }

  private Comparison pair(String title, Entrant first, Entrant second) throws IOException {
    List<Map<String, Figure>> reads = arena.inTurns(first, second);
    Comparison table = new Comparison(title);
    table.add(first.peer().title(), reads.get(0));
    table.add(second.peer().title(), reads.get(1));
    table.checkAnswers();
    return table;
  }

  /** Adds a column for each peer, with a note wherever its query is not the others'. */
  private void read(Comparison table, Fixture fixture, List<Peer> columns) throws IOException {
    add(table, Trial.Task.READ, fixture, columns);
    for (Peer peer : columns) {
      for (Workload workload : arena.reads(fixture)) {
        String note = workload.query(peer.dialect()).note();
        if (!note.isEmpty()) {
          table.note(workload.name(), peer.title(), note);
        }
      }
    }
  }

  private void add(Comparison table, Trial.Task task, Fixture fixture, List<Peer> columns)
      throws IOException {
    for (Peer peer : columns) {
      table.add(peer.title(), arena.run(task, new Entrant(peer, fixture)));
      table.checkAnswers();
    }
  }

  private String text(Comparison table, Fixture fixture) {
    return table.text(arena.reads(fixture));
  }
}
