package io.dorisgraph.internal.cli;

import java.util.List;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "completion",
    description = "Print a script with which the Tab key completes commands, options and values.",
    footer = {
      "  source <(dorisgraph completion)",
      "  dorisgraph completion zsh > ~/.dorisgraph.zsh"
    })
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class CompletionCommand implements Runnable {
  enum Shell {
    BASH,
    ZSH
  }

  @Parameters(paramLabel = "SHELL", arity = "0..1", description = "bash (the default) or zsh.")
  Shell shell = Shell.BASH;

  @Spec CommandSpec command;

  @Override
  public void run() {
    CommandLine all = Main.commands();
    UsageErrors.tree(all.getCommandSpec()).forEach(CompletionCommand::offerChoicesAsTyped);
    command.commandLine().getOut().print(AutoComplete.bash(all.getCommandName(), all));
  }

  /** picocli would offer an enum's constants in capitals. */
  private static void offerChoicesAsTyped(CommandSpec command) {
    for (OptionSpec option : List.copyOf(command.options())) {
      List<String> choices = UsageErrors.choices(option);
      if (!choices.isEmpty()) {
        command.remove(option).add(option.toBuilder().completionCandidates(choices).build());
      }
    }
    for (PositionalParamSpec parameter : List.copyOf(command.positionalParameters())) {
      List<String> choices = UsageErrors.choices(parameter);
      if (!choices.isEmpty()) {
        command.remove(parameter).add(parameter.toBuilder().completionCandidates(choices).build());
      }
    }
  }
}
