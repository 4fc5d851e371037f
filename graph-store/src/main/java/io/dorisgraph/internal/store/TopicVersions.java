package io.dorisgraph.internal.store;

import com.google.common.collect.Sets;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** The last commit that has touched each of the {@link Topics} of each world. */
final class TopicVersions {
  private record Key(String world, String topic) {}

  private final Map<Key, Long> last = new ConcurrentHashMap<>();
  private volatile Map<String, Set<String>> underWay = Map.of();

  /** Whether a later commit has touched any of the topics, or one that is being written may. */
  boolean since(long commit, String world, Set<String> topics) {
    // A commit is noted before it stops being under way, so in this order none is missed.
    Set<String> pending = underWay.get(world);
    return Stream.concat(topics.stream(), Stream.of(Topics.ALL))
        .anyMatch(
            topic ->
                (pending != null && (topic.equals(Topics.ANY) || pending.contains(topic)))
                    || last.getOrDefault(new Key(world, topic), 0L) > commit);
  }

  /** The last commit that has concerned a world, unless another is being written to it. */
  OptionalLong settled(String world) {
    return underWay.containsKey(world)
        ? OptionalLong.empty()
        : OptionalLong.of(last.getOrDefault(new Key(world, Topics.ANY), 0L));
  }

  void note(long commit, String world, Set<String> topics) {
    Sets.union(topics, Set.of(Topics.ANY))
        .forEach(topic -> last.merge(new Key(world, topic), commit, Math::max));
  }

  /** Runs the write of a commit, which gives whether it took place. */
  boolean during(long commit, Map<String, Set<String>> topicsByWorld, BooleanSupplier write) {
    underWay = topicsByWorld;
    try {
      boolean written = write.getAsBoolean();
      if (written) {
        topicsByWorld.forEach((world, topics) -> note(commit, world, topics));
      }
      return written;
    } finally {
      underWay = Map.of();
    }
  }
}
