package io.dorisgraph.internal.cli;

import io.dorisgraph.error.ErrorCode;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** A command that can work on a server's graph as well as on one of its own. */
abstract class RemoteCommand extends GraphCommand {
  @Option(names = "--remote", paramLabel = "URL", description = "Use the graph of a server.")
  @Nullable String remote;

  @Option(
      names = "--user",
      paramLabel = "NAME",
      description = "Log in to that server as this user.")
  @Nullable String user;

  @Option(
      names = "--trust",
      paramLabel = "FILE",
      description = "The certificate of that server, or of its issuer.")
  @Nullable Path trust;

  final GraphHandle connect() {
    return connect(null);
  }

  /** The graph of the server if one is named, or else one that is opened here. */
  final GraphHandle connect(@Nullable Sample sample) {
    return server()
        .map(this::connectTo)
        .orElseGet(
            () -> GraphHandle.embedded(options.open(sample, command.commandLine().getErr())));
  }

  GraphHandle connectTo(Remote server) {
    return server.connect(options.source(), options.remoteWorld());
  }

  final Optional<Remote> server() {
    if (remote == null && (user != null || trust != null)) {
      throw new ParameterException(command.commandLine(), "--user and --trust need --remote");
    }
    if (remote == null) {
      return Optional.empty();
    }
    Remote.Credentials login =
        user == null ? null : new Remote.Credentials(user, options.userPassword(user));
    // The driver waits through interrupts, and the end of the connection is what stops a request.
    Shutdown.atOnce(
        ErrorCode.CANCELLED
            + ": interrupted; the server cancels the request, unless it has begun to commit");
    return Optional.of(new Remote(remote, login, trust));
  }
}
