package io.dorisgraph.internal.cli;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableMap;
import io.dorisgraph.access.Role;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.server.access.Passwords;
import io.dorisgraph.internal.server.access.StoredAccessControl;
import io.dorisgraph.internal.users.Grant;
import io.dorisgraph.internal.users.User;
import io.dorisgraph.internal.users.UserStore;
import io.dorisgraph.internal.value.Texts;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

@Command(
    name = "user",
    description = "Manage a server's users. A running server sees each change at once.",
    footer = {
      "  dorisgraph user add ada --role admin --users users.json",
      "  dorisgraph user list --users users.json"
    },
    subcommands = {
      UserCommand.Add.class,
      UserCommand.Password.class,
      UserCommand.GrantRole.class,
      UserCommand.Remove.class,
      UserCommand.ListAll.class
    })
final class UserCommand {
  /** A command on the users of a file, or of an adapter. */
  abstract static class OnFile extends GraphCommand {
    @Option(
        names = "--users",
        paramLabel = "FILE",
        description = "The file of users, or adapter:postgres (default: the setting 'users').")
    @Nullable String users;

    final UserStore open() {
      return StoredAccessControl.open(where(), () -> options.servedGraphs().values());
    }

    final void update(Consumer<Map<String, User>> change) {
      try (UserStore store = open()) {
        store.update(change);
      }
    }

    final String where() {
      Object given = users == null ? options.serverSettings().get("users") : users;
      if (given == null) {
        throw new ParameterException(
            command.commandLine(),
            "Name the file of users with --users, or in the file of --config");
      }
      return given.toString();
    }
  }

  /** A command for one user. */
  abstract static class OnUser extends OnFile {
    @Parameters(index = "0", paramLabel = "NAME", description = "The user.")
    String name = "";

    /** Replaces the user, or with null removes them. */
    final void change(Function<User, @Nullable User> change) {
      update(
          all ->
              all.compute(
                  name,
                  (same, user) -> {
                    if (user == null) {
                      throw new DorisGraphException(
                          ErrorCode.INVALID_ARGUMENT,
                          "there is no user " + Texts.quote(name) + "; 'user list' names them");
                    }
                    return change.apply(user);
                  }));
    }

    final Grant grant(Role role) {
      return new Grant(
          role,
          requireNonNullElse(options.graph, Grant.ANY),
          requireNonNullElse(options.world, Grant.ANY));
    }
  }

  @Command(
      name = "add",
      description =
          "Add a user, with a role in all graphs and worlds or in those of --graph and --world.",
      footer = "  dorisgraph user add ada --role writer --users users.json")
  static final class Add extends OnUser {
    @Option(
        names = "--role",
        paramLabel = "ROLE",
        description = "reader (the default), writer, admin or none.")
    Role role = Role.READER;

    @Override
    void run(PrintWriter out, PrintWriter err) {
      String where = where();
      User user = Passwords.newUser(name, options.userPassword(name)).with(grant(role));
      update(
          all -> {
            if (all.putIfAbsent(name, user) != null) {
              throw new DorisGraphException(
                  ErrorCode.DUPLICATE_KEY,
                  "there is a user "
                      + Texts.quote(name)
                      + " already; use 'user password' or 'user grant'");
            }
          });
      out.println("Added " + Texts.quote(name) + ". Serve with --users " + where + ".");
    }
  }

  @Command(
      name = "password",
      description = "Change a user's password.",
      footer = "  dorisgraph user password ada --users users.json")
  static final class Password extends OnUser {
    @Override
    void run(PrintWriter out, PrintWriter err) {
      String password = options.userPassword(name);
      change(user -> user.withPasswordHash(Passwords.hash(password)));
      out.println("Changed the password of " + Texts.quote(name) + ".");
    }
  }

  @Command(
      name = "grant",
      description =
          "Set a user's role in all graphs and worlds, or in those of --graph and --world.",
      footer = "  dorisgraph user grant ada writer --world 'scenario/*' --users users.json")
  static final class GrantRole extends OnUser {
    @Parameters(index = "1", paramLabel = "ROLE", description = "reader, writer, admin or none.")
    Role role = Role.NONE;

    @Override
    void run(PrintWriter out, PrintWriter err) {
      change(user -> user.with(grant(role)));
      out.println("Changed the roles of " + Texts.quote(name) + ".");
    }
  }

  @Command(
      name = "remove",
      description = "Remove a user.",
      footer = "  dorisgraph user remove ada --users users.json")
  static final class Remove extends OnUser {
    @Override
    void run(PrintWriter out, PrintWriter err) {
      change(user -> null);
      out.println("Removed " + Texts.quote(name) + ".");
    }
  }

  @Command(
      name = "list",
      description = "List the users, with their roles.",
      footer = "  dorisgraph user list --users users.json")
  static final class ListAll extends OnFile {
    @Override
    void run(PrintWriter out, PrintWriter err) throws IOException {
      try (ResultGrid grid = new ResultGrid(false);
          UserStore store = open()) {
        for (User user : store.read().values()) {
          for (Grant grant : user.grants()) {
            grid.add(
                ImmutableMap.of(
                    "user",
                    user.name(),
                    "role",
                    Ascii.toLowerCase(grant.role().name()),
                    "graph",
                    grant.graph(),
                    "world",
                    grant.world()));
          }
        }
        grid.print(out);
      }
    }
  }
}
