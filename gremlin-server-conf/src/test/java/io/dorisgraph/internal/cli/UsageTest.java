package io.dorisgraph.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.condition.OS.LINUX;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import com.google.common.io.Resources;
import io.dorisgraph.internal.server.settings.ServerSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.yaml.snakeyaml.Yaml;
import picocli.CommandLine.Model.CommandSpec;

/** Help, completion, and what is said to someone who mistypes. */
class UsageTest {
  private static final Pattern WORD = Pattern.compile("\"[^\"]*\"|'[^']*'|\\S+");

  @TempDir Path folder;

  static Stream<String> commands() {
    return UsageErrors.tree(Main.commands().getCommandSpec()).map(CommandSpec::qualifiedName);
  }

  @ParameterizedTest
  @MethodSource("commands")
  void helpEndsWithExamplesThatParse(String command) {
    Outcome help = run(command + " --help");
    assertThat(help.status()).isZero();
    assertThat(help.out()).startsWith("Usage: " + command).contains("\nExamples:\n");

    List<String> examples =
        Splitter.on("\nExamples:\n").splitToList(help.out()).get(1).lines().toList();
    assertThat(examples).isNotEmpty();
    for (String example : examples) {
      // What the shell does around the command is not the command's to parse.
      String line =
          example.strip().replaceFirst("^source <\\((.*)\\)$", "$1").replaceFirst(" [>|] .*", "");
      assertThat(line).as("an example on one line").startsWith("dorisgraph ");
      assertThat(
              Iterables.getLast(Main.commands().parseArgs(arguments(line)).asCommandLineList())
                  .getCommandSpec()
                  .qualifiedName())
          .startsWith(command);
    }
  }

  @Test
  void namesItsVersion() {
    assertThat(run("dorisgraph --version").out()).startsWith("DorisGraph ").hasLineCount(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          qurey g.V()                   | no command 'qurey'; the nearest is 'query'
          wrold --help                  | the nearest is 'world'
          world mrege x                 | the nearest is 'merge'
          fork x                        | there is 'dorisgraph world fork'
          query --fromat csv g.V()      | no option '--fromat'; the nearest is '--format'
          query g.V() -world x          | the nearest is '--world'
          query g.V() --password=s3cret | no option '--password'; the nearest is '--password-file'
          index create --tpye text      | the nearest is '--type'
          --data x query g.V()          | put --data after the name of the command
          query g.V() --format json     | the nearest is 'jsonl', of table, jsonl, csv
          index create --type vetcor    | the nearest is 'vector'
          world merge --on-conflict src | the nearest is 'source'
          serve --sample airroutes      | the nearest is 'air-routes'
          user grant ada wirter         | ROLE does not take 'wirter'; the nearest is 'writer'
          query g.V() .count()          | '.count()' is one argument too many
          query                         | Missing required parameter
          """)
  void aMistypedWordGetsTheNearest(String line, String expected) {
    Outcome outcome = run("dorisgraph " + line);

    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.out()).isEmpty();
    assertThat(outcome.err())
        .startsWith("INVALID_ARGUMENT: ")
        .contains(expected)
        .doesNotContain("s3cret")
        .hasLineCount(2);
  }

  @Test
  void theDefaultsAreASettingsFile() throws IOException {
    Map<String, Object> defaults =
        new Yaml().load(Resources.toString(Resources.getResource("gremlin-server.yaml"), UTF_8));

    assertThat(ServerSettings.with(defaults).isSecure()).isFalse();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          query g.V() | dorisgrap: {data: x}           | the nearest is 'dorisgraph'
          query g.V() | prot: 1                        | no setting 'prot'; the nearest is 'port'
          query g.V() | data: x                        | 'data' belongs under 'dorisgraph:'
          query g.V() | dorisgraph.data: x             | the nearest is 'data', under 'dorisgraph:'
          query g.V() | dorisgraph: {port: 1}          | 'port' belongs at the top
          query g.V() | dorisgraph: {cacheMB: 1}       | the nearest is 'cacheMegabytes'
          query g.V() | dorisgraph: {password:s3cret}  | the nearest is 'password'
          query g.V() | world: {requird: true}         | the nearest is 'world.required'
          query g.V() | graphs: {unused: {ulr: x}}     | under 'unused' there is no setting 'ulr'; the nearest is 'url'
          serve       | ssl: {keystore: x}             | the nearest is 'keyStore'
          serve       | ssl: {keyStorePassword:s3cret} | the nearest is 'keyStorePassword'
          serve       | serializers: [{class: x}]      | the nearest is 'className'
          """)
  void aMistypedSettingGetsTheNearest(String line, String yaml, String expected)
      throws IOException {
    Path file = Files.writeString(folder.resolve("settings.yaml"), yaml);

    Outcome outcome = run("dorisgraph %s --config '%s' --data '%s'".formatted(line, file, folder));

    assertThat(outcome.status()).isOne();
    assertThat(outcome.err())
        .startsWith("INVALID_ARGUMENT: ")
        .contains(expected)
        .doesNotContain("s3cret");
  }

  @ParameterizedTest
  @EnabledOnOs(LINUX)
  @CsvSource({
    "dorisgraph wor, world",
    "./dorisgraph world mer, merge",
    "dorisgraph world merge --on-c, --on-conflict",
    "dorisgraph query --format j, jsonl",
    "dorisgraph user grant ada wr, writer",
    "dorisgraph query --config complet, completion.sh"
  })
  void bashCompletes(String line, String expected) throws Exception {
    Files.writeString(folder.resolve("completion.sh"), run("dorisgraph completion").out());
    String script =
        """
        source ./completion.sh
        COMP_LINE=$1 COMP_WORDS=($1) COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
        _complete_dorisgraph
        echo "${COMPREPLY[@]}"
        """;

    Process bash =
        new ProcessBuilder("bash", "-c", script, "bash", line).directory(folder.toFile()).start();

    assertThat(new String(bash.getInputStream().readAllBytes(), UTF_8)).isEqualTo(expected + "\n");
  }

  /** Splits a line as a shell would, and leaves out the program. */
  private static String[] arguments(String line) {
    return WORD.matcher(line)
        .results()
        .skip(1)
        .map(word -> CharMatcher.anyOf("\"'").trimFrom(word.group()))
        .toArray(String[]::new);
  }

  private static Outcome run(String line) {
    return Outcome.of(arguments(line));
  }
}
