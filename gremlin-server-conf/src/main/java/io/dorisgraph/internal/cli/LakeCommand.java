package io.dorisgraph.internal.cli;

import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "lake",
    description = "Publish worlds as Iceberg tables, restore them, and move old events there.",
    footer = {
      "  dorisgraph lake publish --config dorisgraph.yaml",
      "  dorisgraph lake restore copy --from main --config dorisgraph.yaml"
    },
    subcommands = {
      LakeCommand.Publish.class,
      LakeCommand.Restore.class,
      LakeCommand.Tier.class,
      LakeCommand.Recall.class
    })
final class LakeCommand {
  /** A command that calls a service of the adapter, which the graph may lack. */
  abstract static class OfAdapter extends ServiceCommand {
    @Override
    final Iterator<?> call(GraphTraversalSource g, Map<Object, Object> given, PrintWriter err)
        throws InterruptedException {
      if (!g.call().toList().contains("dorisgraph.lake." + command.name())) {
        throw new DorisGraphException(
            ErrorCode.INVALID_ARGUMENT,
            "this graph has no adapter lake; set it up under 'adapters' in the file of --config, as docs/adapters.md shows");
      }
      return super.call(g, given, err);
    }
  }

  @Command(
      name = "publish",
      description = "Bring the branch of --world, and its tags, up to date.",
      footer = "  dorisgraph lake publish --world prod --config dorisgraph.yaml")
  static final class Publish extends OfAdapter {
    @Option(
        names = "--replace",
        description = "Take over a branch that another database has published.")
    @Nullable Boolean replace;

    @Override
    List<@Nullable Object> parameters() {
      return Arrays.asList("replace", replace);
    }
  }

  @Command(
      name = "restore",
      description = "Fill a new or empty world from a branch or a tag.",
      footer = "  dorisgraph lake restore audit --from prod --tag v1 --config dorisgraph.yaml")
  static final class Restore extends OfAdapter {
    @Parameters(paramLabel = "NAME", description = "The world to fill.")
    String name = "";

    @Option(
        names = "--from",
        paramLabel = "REFERENCE",
        description = "A published world, or any branch or tag of Nessie (default: NAME).")
    @Nullable String from;

    @Option(names = "--tag", paramLabel = "TAG", description = "A tag of that world.")
    @Nullable String tag;

    @Override
    List<@Nullable Object> parameters() {
      return Arrays.asList("name", name, "from", from, "tag", tag);
    }
  }

  @Command(
      name = "tier",
      description =
          "Move the old events of --world to the lake now, and the oldest to its cold bucket.",
      footer = "  dorisgraph lake tier --config dorisgraph.yaml")
  static final class Tier extends OfAdapter {
    @Option(
        names = "--replace",
        description =
            "Take over from the database that this one is a copy of, and delete its events.")
    @Nullable Boolean replace;

    @Override
    List<@Nullable Object> parameters() {
      return Arrays.asList("replace", replace);
    }
  }

  @Command(
      name = "recall",
      description = "Bring events back, so that --world can be read as of an earlier point.",
      footer = "  dorisgraph lake recall --as-of 2026-01-31 --config dorisgraph.yaml")
  static final class Recall extends OfAdapter {
    @Option(
        names = "--as-of",
        paramLabel = "POINT",
        required = true,
        description = "A commit's number, or a date-time.")
    String asOf = "";

    @Override
    List<@Nullable Object> parameters() {
      return Arrays.asList("asOf", asOf);
    }
  }
}
