package io.dorisgraph.internal.cli;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.collect.Maps;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.value.Texts;
import java.io.PrintWriter;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;

/** Says what is wrong with a command line, and what is nearest to a word that was mistyped. */
final class UsageErrors {
  private static final CharMatcher DASH = CharMatcher.is('-');

  private UsageErrors() {}

  static int report(ParameterException failure) {
    CommandLine command = failure.getCommandLine();
    // A mistyped word is the likely cause of whatever else picocli found, such as a missing option.
    while (command.getParent() != null && !command.getParent().getUnmatchedArguments().isEmpty()) {
      command = command.getParent();
    }
    CommandSpec spec = command.getCommandSpec();
    List<String> unmatched = command.getUnmatchedArguments();
    Optional<String> problem =
        unmatched.isEmpty() ? wrongChoice(failure) : Optional.of(unknown(spec, unmatched));
    PrintWriter err = command.getErr();
    if (problem.isEmpty() && !spec.subcommands().isEmpty()) {
      err.println(ErrorCode.INVALID_ARGUMENT + ": " + failure.getMessage());
      command.usage(err, CommandLine.Help.Ansi.OFF);
    } else {
      err.println(ErrorCode.INVALID_ARGUMENT + ": " + problem.orElse(failure.getMessage()));
      err.println("See '" + spec.qualifiedName() + " --help'.");
    }
    return ExitCode.USAGE;
  }

  /** The values of an enum, as users type them. Anything else has none. */
  static List<String> choices(ArgSpec argument) {
    Object[] constants = argument.auxiliaryTypes()[0].getEnumConstants();
    return constants == null
        ? List.of()
        : Stream.of(constants).map(each -> Ascii.toLowerCase(each.toString())).toList();
  }

  /** A command, and all that are under it. */
  static Stream<CommandSpec> tree(CommandSpec command) {
    return Stream.concat(
        Stream.of(command),
        command.subcommands().values().stream().flatMap(each -> tree(each.getCommandSpec())));
  }

  private static Optional<String> wrongChoice(ParameterException failure) {
    ArgSpec argument = failure.getArgSpec();
    if (argument == null || failure.getValue() == null || choices(argument).isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        "%s does not take %s; the nearest is '%s', of %s"
            .formatted(
                argument instanceof OptionSpec option
                    ? option.longestName()
                    : argument.paramLabel(),
                Texts.quote(failure.getValue()),
                nearest(failure.getValue(), choices(argument)),
                String.join(", ", choices(argument))));
  }

  private static String unknown(CommandSpec command, List<String> words) {
    String first = words.get(0);
    if (!command.subcommands().isEmpty() && !first.startsWith("-")) {
      return unknownCommand(command, first);
    }
    // What follows an unknown option may be a password, so it is never shown.
    return words.stream()
        .filter(word -> word.startsWith("-"))
        .findFirst()
        .map(word -> unknownOption(command, word.replaceFirst("(?s)=.*", "")))
        .orElse(
            Texts.quote(first) + " is one argument too many; put quotes around one with spaces");
  }

  private static String unknownCommand(CommandSpec parent, String word) {
    List<String> deeper =
        tree(parent)
            .filter(each -> each.name().equals(word))
            .map(CommandSpec::qualifiedName)
            .toList();
    return "there is no command %s; %s"
        .formatted(
            Texts.quote(word),
            deeper.isEmpty()
                ? "the nearest is '" + nearest(word, parent.subcommands().keySet()) + "'"
                : "there is " + Texts.quote(deeper));
  }

  private static String unknownOption(CommandSpec command, String name) {
    if (tree(command).skip(1).anyMatch(each -> each.optionsMap().containsKey(name))) {
      return "put " + name + " after the name of the command";
    }
    Map<String, String> names =
        Maps.uniqueIndex(
            tree(command)
                .flatMap(each -> each.options().stream())
                .map(OptionSpec::longestName)
                .distinct()
                .iterator(),
            DASH::trimLeadingFrom);
    return "%s has no option %s; the nearest is '%s'"
        .formatted(
            command.qualifiedName(),
            Texts.quote(name),
            names.get(nearest(DASH.trimLeadingFrom(name), names.keySet())));
  }

  private static String nearest(String word, Collection<String> valid) {
    return Texts.nearest(word, valid).get(0);
  }
}
