package io.dorisgraph.internal.cli;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "view",
    description = "Manage path views.",
    footer = {
      "  dorisgraph view create parts \"out('supplies').out('partOf')\"",
      "  dorisgraph view list"
    },
    subcommands = {
      ViewCommand.Create.class,
      ViewCommand.ListAll.class,
      ViewCommand.Refresh.class,
      ViewCommand.Drop.class,
      ViewCommand.Suggest.class
    })
final class ViewCommand {
  /** A command for one view, or for all. */
  abstract static class Chosen extends ServiceCommand {
    @Parameters(paramLabel = "NAME", arity = "0..1", description = "A view (default: all).")
    @Nullable String name;

    @Override
    final List<@Nullable Object> parameters() {
      return Arrays.asList("name", name);
    }

    @Override
    final String whenEmpty() {
      return "This world has no views.";
    }
  }

  @Command(
      name = "create",
      description = "Make a view of a path, and build it.",
      footer = "  dorisgraph view create peers \"out('knows').in('knows')\" --refresh commit")
  static final class Create extends ServiceCommand {
    @Parameters(index = "0", paramLabel = "NAME", description = "What to call it.")
    String name = "";

    @Parameters(
        index = "1",
        paramLabel = "PATH",
        description = "Such as \"out('supplies').out('partOf')\".")
    String path = "";

    @Option(
        names = "--refresh",
        paramLabel = "WHEN",
        description = "manual (the default), commit, or a schedule such as 'every 5 minutes'.")
    @Nullable String refresh;

    @Override
    List<@Nullable Object> parameters() {
      return Arrays.asList("name", name, "path", path, "refresh", refresh);
    }
  }

  @Command(
      name = "list",
      description = "List the views, with their state and size.",
      footer = "  dorisgraph view list")
  static final class ListAll extends Chosen {}

  @Command(
      name = "refresh",
      description = "Build views again.",
      footer = "  dorisgraph view refresh peers")
  static final class Refresh extends Chosen {}

  @Command(name = "drop", description = "Remove a view.", footer = "  dorisgraph view drop peers")
  static final class Drop extends ServiceCommand {
    @Parameters(paramLabel = "NAME", description = "The view.")
    String name = "";

    @Override
    List<@Nullable Object> parameters() {
      return Arrays.asList("name", name);
    }
  }

  @Command(
      name = "suggest",
      description = "Rank the paths that a server's traversals take.",
      footer = "  dorisgraph view suggest --remote localhost:8182")
  static final class Suggest extends ServiceCommand {
    @Override
    List<@Nullable Object> parameters() {
      return Arrays.asList();
    }

    @Override
    String whenEmpty() {
      return "No paths without a view have been taken. Each process counts its own, so ask a server with --remote.";
    }
  }
}
