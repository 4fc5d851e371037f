package io.dorisgraph.internal.server.access;

import io.dorisgraph.access.AccessControl;
import io.dorisgraph.access.Role;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.context.Roles;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * A user who has logged in. It ends for good when the password that was given no longer holds, so
 * it never passes to a later user of the same name.
 */
public final class Identity {
  private final String user;
  private final Roles rolesAtLogin;
  private final Supplier<Optional<? extends Roles>> current;
  private volatile boolean hasEnded;

  /** Takes what gives the user's roles for as long as the password holds. */
  Identity(String user, Roles rolesAtLogin, Supplier<Optional<? extends Roles>> current) {
    this.user = user;
    this.rolesAtLogin = rolesAtLogin;
    this.current = current;
  }

  /** Gives nothing if the name or the password is wrong. */
  static Optional<Identity> logIn(AccessControl access, String user, String password) {
    if (access instanceof StoredAccessControl stored) {
      return stored.logIn(user, password);
    }
    // All that another AccessControl can tell is whether the password is still right.
    Supplier<Optional<? extends Roles>> current =
        () ->
            access.authenticate(user, password)
                ? Optional.of(new RolesByName(access, user))
                : Optional.empty();
    return current.get().map(roles -> new Identity(user, roles, current));
  }

  public static DorisGraphException ended() {
    return new DorisGraphException(
        ErrorCode.UNAUTHENTICATED,
        "the user has been removed, or has a new password; connect again");
  }

  public String user() {
    return user;
  }

  /** For a request that has brought the password itself. */
  public Roles rolesAtLogin() {
    return rolesAtLogin;
  }

  /** The user's roles now. It may block, and throws if the login has ended. */
  public Roles roles() {
    return check().orElseThrow(Identity::ended);
  }

  boolean hasEnded() {
    return check().isEmpty();
  }

  private Optional<? extends Roles> check() {
    Optional<? extends Roles> roles = hasEnded ? Optional.empty() : current.get();
    if (roles.isEmpty()) {
      hasEnded = true;
    }
    return roles;
  }

  private record RolesByName(AccessControl access, String user) implements Roles {
    @Override
    public Role role(String graph) {
      return access.role(user, graph);
    }

    @Override
    public Role role(String graph, String world) {
      return access.role(user, graph, world);
    }
  }
}
