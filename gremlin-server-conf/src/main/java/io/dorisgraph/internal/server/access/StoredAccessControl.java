package io.dorisgraph.internal.server.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.hash.HashCode;
import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import io.dorisgraph.access.AccessControl;
import io.dorisgraph.access.Role;
import io.dorisgraph.internal.adapter.Adapters;
import io.dorisgraph.internal.users.User;
import io.dorisgraph.internal.users.UserStore;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import org.apache.commons.configuration2.Configuration;

/** The users of a file, or of an adapter. */
public final class StoredAccessControl implements AccessControl {
  private static final String ADAPTER = "adapter:";
  private static final int LOGINS_REMEMBERED = 10_000;

  private final UserStore users;

  /** Stands in for an unknown user, so that the time of a refusal does not tell who exists. */
  private final User nobody = Passwords.newUser("nobody", UUID.randomUUID().toString());

  /** Checking a password is slow on purpose, and HTTP sends it with each request. */
  private final Cache<HashCode, Boolean> logins =
      Caffeine.newBuilder().maximumSize(LOGINS_REMEMBERED).build();

  private final HashFunction digest =
      Hashing.hmacSha256(UUID.randomUUID().toString().getBytes(UTF_8));

  /** Refuses a store that cannot be read. */
  public StoredAccessControl(UserStore users) {
    users.read();
    this.users = users;
  }

  /** What the setting {@code users} names: a file, or an adapter that one of the graphs has. */
  public static UserStore open(String setting, Supplier<Collection<Configuration>> graphs) {
    return setting.startsWith(ADAPTER)
        ? Adapters.users(setting.substring(ADAPTER.length()), graphs.get())
        : new UsersFile(Path.of(setting));
  }

  @Override
  public boolean authenticate(String name, String password) {
    return logIn(name, password).isPresent();
  }

  /**
   * Each hash has its own salt, so a user who is added again has another, whatever the password.
   */
  Optional<Identity> logIn(String name, String password) {
    User user = users.find(name).orElse(nobody);
    String hash = user.passwordHash();
    HashCode login = digest.hashString(hash + password, UTF_8);
    return logins.get(login, unused -> Passwords.matches(password, user) ? true : null) == null
        ? Optional.empty()
        : Optional.of(
            new Identity(
                name, user, () -> users.find(name).filter(now -> now.passwordHash().equals(hash))));
  }

  @Override
  public Role role(String name, String graph) {
    return users.find(name).map(user -> user.role(graph)).orElse(Role.NONE);
  }

  @Override
  public Role role(String name, String graph, String world) {
    return users.find(name).map(user -> user.role(graph, world)).orElse(Role.NONE);
  }
}
