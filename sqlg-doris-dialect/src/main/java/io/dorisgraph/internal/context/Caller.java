package io.dorisgraph.internal.context;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.base.Suppliers;
import io.dorisgraph.access.AccessControl;
import io.dorisgraph.access.Role;
import io.dorisgraph.error.DorisGraphException;
import io.dorisgraph.error.ErrorCode;
import io.dorisgraph.internal.row.Author;
import io.dorisgraph.internal.value.Texts;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Whom a request works for. Roles are checked where a world is read or written, below the steps, so
 * no strategy that a request adds or removes can bypass them.
 */
public final class Caller {
  /** Has no role anywhere. */
  public static final Caller NOBODY =
      new Caller(Author.UNKNOWN, () -> {}, () -> Role.NONE, world -> Role.NONE);

  private final Author author;
  private final Runnable checkLogin;
  private final Supplier<Role> everywhere;
  private final Function<String, Role> inWorld;

  private boolean hasLastingEffects;

  private Caller(
      Author author,
      Runnable checkLogin,
      Supplier<Role> everywhere,
      Function<String, Role> inWorld) {
    this.author = author;
    this.checkLogin = checkLogin;
    this.everywhere = everywhere;
    this.inWorld = inWorld;
  }

  /** For a program that has opened the graph itself, and for a server without users. */
  public static Caller unrestricted(Author author) {
    return new Caller(author, () -> {}, () -> Role.ADMIN, world -> Role.ADMIN);
  }

  /** For one request of a user who has logged in. */
  public static Caller of(Author author, AccessControl access, String graph) {
    String user = requireNonNull(author.user());
    return new Caller(
        author,
        () -> {},
        () -> access.role(user, graph),
        memoize(world -> access.role(user, graph, world)));
  }

  /**
   * For one request under a login that may have ended.
   *
   * @param login is asked once, when the work begins, and throws if it has ended
   */
  public static Caller of(Author author, Supplier<Roles> login, String graph) {
    Supplier<Roles> roles = Suppliers.memoize(login::get);
    return new Caller(
        author,
        () -> requireNonNull(roles.get()),
        () -> roles.get().role(graph),
        memoize(world -> roles.get().role(graph, world)));
  }

  /** Throws if the caller's login has ended. */
  public void checkLogin() {
    checkLogin.run();
  }

  public Author author() {
    return author;
  }

  public boolean is(Role role, String world) {
    return inWorld.apply(world).includes(role);
  }

  public boolean isAdminEverywhere() {
    return everywhere.get().includes(Role.ADMIN);
  }

  public void require(Role role, String world) {
    if (!is(role, world)) {
      throw refusal(role, "the world " + Texts.quote(world));
    }
  }

  public void requireAdminEverywhere() {
    if (!isAdminEverywhere()) {
      throw refusal(Role.ADMIN, "every world");
    }
  }

  /** Notes something that a rollback does not undo, after which a request cannot be run again. */
  public void noteLastingEffect() {
    hasLastingEffects = true;
  }

  public boolean hasLastingEffects() {
    return hasLastingEffects;
  }

  /** A request asks for its role in a world only once. */
  private static Function<String, Role> memoize(Function<String, Role> lookup) {
    Map<String, Role> known = new ConcurrentHashMap<>();
    return world -> known.computeIfAbsent(world, lookup);
  }

  private DorisGraphException refusal(Role role, String where) {
    return new DorisGraphException(
        ErrorCode.FORBIDDEN,
        "this takes the role %s in %s of this graph, and the user %s lacks it"
            .formatted(
                Ascii.toLowerCase(role.name()), where, Texts.quote(String.valueOf(author.user()))));
  }
}
