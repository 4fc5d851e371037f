package io.dorisgraph.benchmarks.peers;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;

/**
 * Seeded queries whose answers no order of evaluation can change. Each node and relationship has a
 * number of its own under the key k.
 */
final class RandomCypher {
  private static final int NODES = 9;
  private static final int RELATIONSHIPS = 16;

  /** The keys of every element: integers, integers and floats, strings, and anything. */
  private static final ImmutableMap<String, List<String>> VALUES =
      ImmutableMap.of(
          "i",
          List.of("0", "1", "2", "3", "-1", "null"),
          "f",
          List.of("1", "1.0", "2.5", "0", "-0.5", "9007199254740993", "null"),
          "s",
          List.of("'a'", "'ab'", "'b'", "''", "'B'", "null"),
          "m",
          List.of("1", "2.5", "'a'", "true", "[1, 2]", "['a']", "date('2020-01-02')", "null"));

  private final Random random;
  private final List<String> nodes = new ArrayList<>();
  private final List<String> relationships = new ArrayList<>();
  private final List<String> numbers = new ArrayList<>();
  private int names;

  RandomCypher(long seed) {
    this.random = new Random(seed);
  }

  /** Makes a graph with several labels to a node, and perhaps loops and parallel relationships. */
  String graph() {
    boolean hasLoops = random.nextBoolean();
    List<String> parts = new ArrayList<>();
    for (int k = 0; k < NODES; k++) {
      parts.add("(n%s%s %s)".formatted(k, any("", ":A", ":A", ":B", ":A:B", ":C"), properties(k)));
    }
    for (int k = 0; k < RELATIONSHIPS; k++) {
      int from = random.nextInt(NODES);
      parts.add(
          "(n%s)-[:%s %s]->(n%s)"
              .formatted(
                  from,
                  any("R", "R", "S", "T"),
                  properties(k),
                  (from + random.nextInt(hasLoops ? 0 : 1, NODES)) % NODES));
    }
    return "CREATE " + String.join(", ", parts);
  }

  String read() {
    forget();
    StringBuilder text = new StringBuilder(chance(8) ? "UNWIND [0, 1, 1, 2.0, null] AS u " : "");
    if (!text.isEmpty()) {
      numbers.add("u");
    }
    text.append(match(""));
    for (int more = random.nextInt(3); more > 0; more--) {
      text.append(
          switch (random.nextInt(7)) {
            case 0, 1 -> match("OPTIONAL ");
            case 2, 3 -> match("");
            case 4 -> shortest();
            case 5 -> subquery();
            default -> with();
          });
    }
    return text + result();
  }

  String write() {
    forget();
    String found = match("") + "WITH DISTINCT %s AS x ".formatted(any(nodes));
    return found
        + any(
            "SET x:B",
            "REMOVE x:A",
            "SET x.i = x.k % 3, x.s = null",
            "SET x += {f: 2.5, m: null}",
            "WITH x WHERE x.k % 4 = 0 DETACH DELETE x",
            "MATCH (x)-[r:T]->() DELETE r",
            "MERGE (y:C {k: 20 + x.k % 2}) ON CREATE SET y.i = 1",
            "MATCH (y:B) WHERE x.k < y.k MERGE (x)-[:S {k: 100 + 30 * x.k + y.k}]-(y)",
            "FOREACH (i IN [1, 2] | SET x.i = i)");
  }

  private void forget() {
    nodes.clear();
    relationships.clear();
    numbers.clear();
    names = 0;
  }

  private String properties(int k) {
    return VALUES.keySet().stream()
        .map(key -> key + ": " + value(key))
        .collect(Collectors.joining(", ", "{k: " + k + ", ", "}"));
  }

  private String match(String optional) {
    String pattern = pattern(true) + (chance(6) ? ", " + pattern(true) : "");
    return optional + "MATCH " + pattern + (chance(2) ? " WHERE " + predicate(0) : "") + " ";
  }

  /** Takes whether it may bring new variables. */
  private String pattern(boolean declares) {
    StringBuilder text =
        new StringBuilder(
            !nodes.isEmpty() && (!declares || !chance(4))
                ? "(" + any(nodes) + ")"
                : node(declares));
    for (int hops = declares ? random.nextInt(nodes.size() > 3 ? 2 : 4) : 1 + random.nextInt(2);
        hops > 0;
        hops--) {
      String length = chance(6) ? any("*0..1", "*1..2", "*2", "*..3", "*0..2") : "";
      String inside =
          (declares && length.isEmpty() && chance(3) ? declare("r", relationships) : "")
              + any("", ":R", ":R", ":S", ":T", ":R|S")
              + length
              + inline(10);
      text.append(any("-[%s]->", "<-[%s]-", "-[%s]-").formatted(inside))
          .append(!nodes.isEmpty() && chance(5) ? "(" + any(nodes) + ")" : node(declares));
    }
    return text.toString();
  }

  private String node(boolean declares) {
    return "("
        + (declares && (nodes.isEmpty() || !chance(4)) ? declare("n", nodes) : "")
        + any("", "", "", ":A", ":B", ":A&B", ":A|C", ":!A")
        + inline(8)
        + ")";
  }

  private String inline(int odds) {
    String key = key();
    return chance(odds) ? " {%s: %s}".formatted(key, value(key)) : "";
  }

  private String shortest() {
    String from = any(nodes);
    String to = declare("n", nodes);
    // Without SKIP, Neo4j may search before it filters, and then fails on equal ends.
    String text = "MATCH (%s) WHERE %s <> %s WITH * SKIP 0 ".formatted(to, from, to);
    String path = declare("p", new ArrayList<>());
    String length = declare("v", numbers);
    return text
        + "%sMATCH %s = %s((%s)-[%s*%s]-%s(%s)) %sWITH *, length(%s) AS %s "
            .formatted(
                any("", "OPTIONAL "),
                path,
                any("shortestPath", "allShortestPaths"),
                from,
                any("", ":R", ":R|S"),
                any("", "..2", "..4"),
                any("", ">"),
                to,
                chance(3)
                    ? "WHERE all(r IN relationships(%s) WHERE r.k %% 3 > 0) ".formatted(path)
                    : "",
                path,
                length);
  }

  private String subquery() {
    String node = any(nodes);
    return "CALL (%s) { MATCH (%s)%s(far) RETURN %s AS %s } "
        .formatted(
            node,
            node,
            any("-->", "-[:R]-", "<-[*..2]-"),
            any("count(*)", "max(far.i)", "far.k"),
            declare("v", numbers));
  }

  private String with() {
    String count =
        any("count(*)", "sum(%s.i)", "count(DISTINCT %s)", "min(%s.k)").formatted(element());
    String kept = any(nodes);
    nodes.retainAll(List.of(kept));
    relationships.clear();
    numbers.clear();
    return switch (random.nextInt(3)) {
      case 0 -> "WITH DISTINCT " + kept + " ";
      case 1 ->
          "WITH %s, %s AS %s WHERE %s ".formatted(kept, count, declare("v", numbers), predicate(1));
      default ->
          "WITH %s ORDER BY %s.%s %s, %s.k SKIP %s LIMIT 4 "
              .formatted(
                  kept, kept, any("i", "s", "f"), any("ASC", "DESC"), kept, random.nextInt(2));
    };
  }

  private String result() {
    String one = scalar();
    String two = scalar();
    String element = element();
    return "RETURN "
        + switch (random.nextInt(7)) {
          case 0 -> "count(*) AS a";
          case 1 -> "DISTINCT %s AS a, %s AS b".formatted(one, two);
          case 2 ->
              "%s AS a, %s AS b, collect(%s%s.k) AS bag"
                  .formatted(
                      one,
                      any(
                              "count(%s)",
                              "sum(%s.i)",
                              "avg(%s.i * 1.0) > 0.77",
                              "max(%s.s)",
                              "count(DISTINCT %s.f)")
                          .formatted(element),
                      any("", "DISTINCT "),
                      element());
          case 3 ->
              "%s AS a, %s AS b ORDER BY a %s, b LIMIT 5".formatted(one, two, any("ASC", "DESC"));
          case 4 -> "count(%s) AS a, count(DISTINCT %s) AS b".formatted(element, element());
          default ->
              "%s AS a, %s AS b, %s.f AS c, %s.m AS d, %s AS e"
                  .formatted(one, two, element, element, comparison());
        };
  }

  /** A value of which no two are equal but of different types. */
  private String scalar() {
    String element = element();
    return switch (random.nextInt(9)) {
      case 0 -> "size(labels(%s))".formatted(any(nodes));
      case 1 -> "COUNT { %s }".formatted(pattern(false));
      case 2 ->
          "CASE %s.i WHEN 1 THEN 'one' WHEN null THEN 'none' ELSE coalesce(%s.s, 'other') END"
              .formatted(element, element());
      case 3 -> "size([(%s)-[r]-(far) WHERE r.i > far.i | far])".formatted(any(nodes));
      case 4 -> "%s.i * 2 - %s.k / 2".formatted(element, element());
      default -> element + any(".k", ".k", ".i", ".s");
    };
  }

  private String predicate(int depth) {
    return switch (random.nextInt(depth < 2 ? 9 : 5)) {
      case 0 -> pattern(false);
      case 1 -> "EXISTS { MATCH %s WHERE %s }".formatted(pattern(false), comparison());
      case 5, 6 ->
          "(%s %s %s)"
              .formatted(
                  predicate(depth + 1), any("AND", "AND", "OR", "XOR"), predicate(depth + 1));
      case 7 -> "NOT (%s)".formatted(predicate(depth + 1));
      default -> comparison();
    };
  }

  private String comparison() {
    String key = key();
    String subject = element() + "." + key;
    return switch (random.nextInt(10)) {
      case 0 -> subject + any(" IS NULL", " IS NOT NULL");
      case 1 -> "%s IN [%s, %s]".formatted(subject, value(key), value(key()));
      case 2 -> "%s %s 'a'".formatted(subject, any("STARTS WITH", "ENDS WITH", "CONTAINS"));
      case 3 -> "%s %s %s".formatted(any(nodes), any("=", "<>", "<>"), any(nodes));
      case 4 -> any(nodes) + any(":A", ":B", ":A&B");
      case 5, 6 ->
          "%s %s %s"
              .formatted(
                  subject,
                  any("=", "=", "<", "<>"),
                  !numbers.isEmpty() && chance(2) ? any(numbers) : element() + "." + key);
      default ->
          "%s %s %s"
              .formatted(
                  subject, any("=", "<>", "<", "<=", ">", ">="), value(chance(5) ? key() : key));
    };
  }

  private String declare(String prefix, List<String> kind) {
    kind.add(prefix + names++);
    return kind.get(kind.size() - 1);
  }

  private String element() {
    return any(!relationships.isEmpty() && chance(3) ? relationships : nodes);
  }

  private String key() {
    return any(VALUES.keySet().asList());
  }

  private String value(String key) {
    return any(requireNonNull(VALUES.get(key)));
  }

  private boolean chance(int odds) {
    return random.nextInt(odds) == 0;
  }

  private String any(String... options) {
    return any(List.of(options));
  }

  private String any(List<String> options) {
    return options.get(random.nextInt(options.size()));
  }
}
