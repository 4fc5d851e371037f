package io.dorisgraph.internal.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A command that can work on a server's graph as well as on one of its own. */
abstract class RemoteCommand extends GraphCommand {
  @Option(names = "--remote", paramLabel = "URL", description = "Use the graph of a server.")
  @Nullable String remote;

  final GraphHandle connect() {
    return options.connect(remote, null);
  }
}
