package io.dorisgraph.internal.users;

import io.dorisgraph.access.Role;
import io.dorisgraph.internal.context.Roles;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** One user of a server. */
public record User(String name, String passwordHash, List<Grant> grants) implements Roles {
  public User withPasswordHash(String hash) {
    return new User(name, hash, grants);
  }

  /** It takes the place of any grant for the same graph and world. */
  public User with(Grant grant) {
    Stream<Grant> others =
        grants.stream()
            .filter(
                other ->
                    !other.graph().equals(grant.graph()) || !other.world().equals(grant.world()));
    return new User(name, passwordHash, Stream.concat(others, Stream.of(grant)).toList());
  }

  /**
   * The closest grant counts. If one is closer to the graph and another to the world, the lesser
   * does.
   */
  @Override
  public Role role(String graph, String world) {
    return Stream.of(
            Grant.BY_WORLD.thenComparing(Grant.BY_GRAPH),
            Grant.BY_GRAPH.thenComparing(Grant.BY_WORLD))
        .flatMap(
            closeness ->
                grants.stream().filter(grant -> grant.covers(graph, world)).max(closeness).stream())
        .map(Grant::role)
        .min(Comparator.naturalOrder())
        .orElse(Role.NONE);
  }

  /** The least role in any world. Each grant's own pattern stands for the worlds that it covers. */
  @Override
  public Role role(String graph) {
    return Stream.concat(Stream.of(Grant.ANY), grants.stream().map(Grant::world))
        .map(world -> role(graph, world))
        .min(Comparator.naturalOrder())
        .orElseThrow();
  }
}
