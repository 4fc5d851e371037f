package io.dorisgraph.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import com.google.common.base.Ascii;
import com.google.common.collect.Lists;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.dorisgraph.DorisGraph;
import io.dorisgraph.server.Databases;
import io.dorisgraph.server.Served;
import io.dorisgraph.server.ServerProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the examples of the README and the manual as they are written, with addresses of its own,
 * and one back end. WalkThroughTest runs those that show their answers.
 */
class ManualTest {
  private static final Path ROOT = Path.of("..");
  private static final Pattern WORD = Pattern.compile("\"([^\"]*)\"|'([^']*)'|([^\\s'\"]+)");
  private static final Pattern FILE = Pattern.compile("[\\w-]+(\\.[a-z]+)+|\\w+/|restored");

  /** Other tests run these, which need a terminal, other servers, or a long time. */
  private static final Pattern ONLY_PARSED =
      Pattern.compile("^(demo|console|lake) |--config|--sample");

  private static final String SEED =
      """
      g.addV('airport').property(id, 'hamburg').property('code', 'AUS').property('title', 'A pump leak').as('a')
       .addV('airport').property(id, 'bergen').property('code', 'BGO').addE('route').from('a').property('dist', 1).iterate()
      """;

  @TempDir Path folder;
  private final Databases databases = new Databases();

  static Stream<Path> pages() throws IOException {
    try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
      return Stream.concat(
          Stream.of(ROOT.resolve("README.md"), ROOT.resolve("CONTRIBUTING.md")),
          docs.filter(page -> page.toString().endsWith(".md")).sorted())
          .toList()
          .stream();
    }
  }

  static Stream<Path> pagesWithCommands() throws IOException {
    return pages().filter(page -> !commands(page).isEmpty());
  }

  @AfterEach
  void close() throws SQLException {
    databases.close();
  }

  @ParameterizedTest
  @MethodSource("pagesWithCommands")
  @Tag("process")
  void commandsAndTraversalsRun(Path page) throws Exception {
    if (!writeFilesOf(page)) {
      seed();
    }
    String doris = page.endsWith("doris.md") ? databases.doris().newDatabase().url() : "";
    for (String line : commands(page)) {
      List<String> words =
          line.startsWith("g.")
              ? List.of("query", line)
              : words(line.replace("$URL", doris).replace("--replicas 3", "--replicas 1"));
      if (ONLY_PARSED.matcher(String.join(" ", words) + " ").find()) {
        assertThat(Main.commands().parseArgs(words.toArray(String[]::new)).hasSubcommand())
            .as(line)
            .isTrue();
      } else if (words.contains(">")) {
        int sign = words.indexOf(">");
        Files.writeString(folder.resolve(words.get(sign + 1)), run(words.subList(0, sign)));
      } else if (words.get(0).equals("serve")) {
        try (ServerProcess server =
            ServerProcess.start(folder, List.of(), words.stream().skip(1).toArray(String[]::new))) {
          assertThat(server.get("/health").statusCode()).as(line).isEqualTo(200);
        }
      } else if (words.contains("--remote")) {
        try (Served server = serve()) {
          run(
              words.stream()
                  .map(word -> word.replace("localhost:8182", server.uri.getAuthority()))
                  .toList());
        }
      } else {
        String answer = run(words);
        Pattern.compile("(?s)" + Pattern.quote(line) + "\n\n```text\n(.*?)```")
            .matcher(text(page))
            .results()
            .forEach(
                shown -> assertThat(answer).as(line).isEqualToIgnoringWhitespace(shown.group(1)));
      }
    }
  }

  /** Stock Sqlg needs another TinkerPop, so the dialect's own tests run that. */
  @Test
  @Tag("process")
  void javaCompilesAndRuns() throws Exception {
    seed();
    String frontEnd = databases.doris().addresses().get(0);
    List<String> examples =
        pages()
            .flatMap(page -> blocks(page, "java"))
            .filter(code -> !code.contains("DorisSqlg"))
            .toList();
    try (Served server = serve()) {
      String program =
          """
          import io.dorisgraph.*;
          import io.dorisgraph.ontology.*;
          import io.dorisgraph.server.*;
          import java.nio.file.Path;
          import java.util.*;
          import org.apache.tinkerpop.gremlin.driver.Cluster;
          import org.apache.tinkerpop.gremlin.driver.remote.*;
          import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.*;
          import org.apache.tinkerpop.gremlin.structure.Transaction;
          import static org.apache.tinkerpop.gremlin.process.traversal.AnonymousTraversalSource.traversal;
          class Examples { public static void main(String[] arguments) throws Exception { {%s} } }
          """
              .formatted(String.join("} {", examples))
              .replace("8182", Integer.toString(server.uri.getPort()))
              .replace("Path.of(\"", "Path.of(\"" + folder.resolve("own-"))
              .replace(
                  "\"fe1\"",
                  "\"" + frontEnd.replace(":", "\", \"onto.storage.doris.fe-port\", \"") + "\"");
      ServerProcess.run(
          ServerProcess.tool("java"),
          "-XX:TieredStopAtLevel=1",
          "-cp",
          System.getProperty("java.class.path"),
          Files.writeString(folder.resolve("Examples.java"), program).toString());
      assertThat(server.ask("g.V().has('code', 'NEW').count()")).containsExactly(1L);
    }
  }

  @Test
  void settingsAreRead() throws IOException {
    List<String> files =
        pages()
            .flatMap(page -> blocks(page, "yaml"))
            .filter(yaml -> yaml.contains("dorisgraph:"))
            .toList();
    assertThat(files).isNotEmpty();
    for (String yaml : files) {
      assertThat(
              SettingsFile.read(Files.writeString(folder.resolve("settings.yaml"), yaml)).graphs())
          .containsKey("g");
    }
  }

  @Test
  void theSqlIsWhatIsSentAndCanBeRun() throws IOException {
    seed();
    Path readme = ROOT.resolve("README.md");
    String traversal =
        commands(readme).stream().filter(line -> line.startsWith("g.")).findFirst().orElseThrow();
    assertThat(run(List.of("explain", traversal)).replaceFirst("(?s);\n-- Executor:.*", ""))
        .isEqualToIgnoringWhitespace(blocks(readme, "sql").findFirst().orElseThrow());
    run(List.of("query", "g.V('bergen').property('salary', 90000)"));
    try (DorisGraph graph = DorisGraph.open(folder.resolve("dorisgraph-data"))) {
      assertThat(
              blocks(ROOT.resolve("docs/storage.md"), "sql")
                  .flatMap(sql -> Databases.texts(graph, sql).stream()))
          .containsExactly("bergen");
    }
  }

  @Test
  void eachLinkLeadsSomewhere() throws IOException {
    for (Path page : pages().toList()) {
      for (MatchResult link :
          Pattern.compile("]\\((?!http)([^)#]*)#?([^)]*)\\)")
              .matcher(text(page))
              .results()
              .toList()) {
        Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
        assertThat(target).as("%s in %s", link.group(), page).exists();
        if (!link.group(2).isEmpty()) {
          assertThat(
                  text(target)
                      .lines()
                      .filter(line -> line.startsWith("#"))
                      .map(
                          line ->
                              Ascii.toLowerCase(line)
                                  .replaceAll("^#+ |[^\\w -]", "")
                                  .replace(' ', '-')))
              .as("%s in %s", link.group(), page)
              .contains(link.group(2));
        }
      }
    }
  }

  /** Says whether the page brings files of its own, and so begins with an empty graph. */
  private boolean writeFilesOf(Path page) throws IOException {
    List<MatchResult> files =
        Pattern.compile("(?s)`(\\w+/\\w+\\.csv)`:\n\n```csv\n(.*?)```")
            .matcher(text(page))
            .results()
            .toList();
    for (MatchResult file : files) {
      Path path = folder.resolve(file.group(1));
      Files.createDirectories(path.getParent());
      Files.writeString(path, file.group(2));
    }
    return !files.isEmpty();
  }

  /** The files and the graph that the examples speak of. */
  private void seed() throws IOException {
    Files.createDirectory(folder.resolve("exports"));
    Files.createDirectory(folder.resolve("shop"));
    for (Map.Entry<String, String> file :
        Map.of(
                "vertices.csv",
                "~id,~label\na,part\nb,part\n",
                "edges.csv",
                "~from,~to,~label\na,b,uses\n",
                "exports/part.csv",
                "~id\nc\n",
                "people.csv",
                "id,age\nada,36\nbob,41\n",
                "knows.csv",
                "a,b\nada,bob\n",
                "shop/customers.csv",
                "customer_id,name\n1,Ada\n",
                "shop/orders.csv",
                "order_id,customer_id\n10,1\n",
                "password",
                "open sesame")
            .entrySet()) {
      Files.writeString(folder.resolve(file.getKey()), file.getValue());
    }
    run(List.of("query", SEED + "; g.call('dorisgraph.world.fork', [name: 'scenario/a'])"));
  }

  private Served serve() {
    Path users = folder.resolve("users.json");
    return Served.start(
        DorisGraph.open(folder.resolve("dorisgraph-data")),
        Files.exists(users) ? Map.of("users", users.toString()) : Map.of());
  }

  /** As if in the folder, and with the password typed when it is asked for. */
  @CanIgnoreReturnValue
  private String run(List<String> words) {
    List<String> arguments =
        new ArrayList<>(
            Lists.transform(
                words,
                word -> FILE.matcher(word).matches() ? folder.resolve(word).toString() : word));
    if (words.get(0).equals("user") || words.contains("--user")) {
      arguments.add("--password-file=" + folder.resolve("password"));
    }
    if (Collections.disjoint(words, List.of("user", "--remote", "--url", "--data"))) {
      arguments.add("--data=" + folder.resolve("dorisgraph-data"));
    }
    Outcome outcome = Outcome.of(arguments.toArray(String[]::new));
    assertThat(outcome.status()).as("%s%n%s", words, outcome.err()).isZero();
    return outcome.out();
  }

  /** The lines that give a command or a traversal, unless they leave something to be filled in. */
  private static List<String> commands(Path page) {
    return Pattern.compile(
            "(?m)^(?: {4})?\\./dorisgraph (.*?)(?: +#.*)?$|^ {4}(g\\..*?)(?: +//.*)?$")
        .matcher(text(page))
        .results()
        .map(line -> requireNonNullElse(line.group(1), line.group(2)))
        .filter(line -> !line.contains("…"))
        .toList();
  }

  private static List<String> words(String line) {
    return WORD.matcher(line)
        .results()
        .map(
            word ->
                Stream.of(word.group(1), word.group(2), word.group(3))
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElseThrow())
        .toList();
  }

  private static Stream<String> blocks(Path page, String language) {
    return Pattern.compile("(?s)```" + language + "\n(.*?)```")
        .matcher(text(page))
        .results()
        .map(block -> block.group(1));
  }

  private static String text(Path page) {
    return contentOf(page.toFile(), UTF_8).replace("\r\n", "\n");
  }
}
