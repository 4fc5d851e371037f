package io.dorisgraph.internal.metadata;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import io.dorisgraph.internal.row.Change;
import io.dorisgraph.internal.row.Entity;
import java.net.URLEncoder;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Names for what a commit can change and a view can read. Each commit's row lists its own. */
public final class ChangeTopics {
  /** Edges of any label have come or gone. */
  public static final String EDGES = "edges";

  /** Anything may have changed. */
  public static final String ALL = "*";

  /** Every commit touches this one, and none lists it. */
  public static final String ANY = "any";

  /** An index has been made or dropped. */
  public static final String INDEXES = "indexes";

  private static final int MAX_LISTED = 100;

  private ChangeTopics() {}

  /** Edges of the label have come or gone. */
  public static String edges(String label) {
    return "edges." + escape(label);
  }

  /** Some element has gained, lost or changed a property. */
  public static String key(Entity entity, String key) {
    return entity.noun() + "." + escape(key);
  }

  public static Set<String> of(List<Change> changes) {
    Set<String> labels = new HashSet<>();
    SetMultimap<Entity, String> keys = HashMultimap.create();
    for (Change change : changes) {
      if (change.entity() == Entity.EDGE && !change.isUpdate()) {
        change.removed().ifPresent(edge -> labels.add(edge.label()));
        change.added().ifPresent(edge -> labels.add(edge.label()));
      } else {
        keys.putAll(change.entity(), change.changedKeys());
      }
      if (labels.size() + keys.size() > MAX_LISTED) {
        return Set.of(ALL);
      }
    }
    Set<String> topics = new TreeSet<>();
    labels.forEach(label -> topics.addAll(List.of(EDGES, edges(label))));
    keys.forEach((entity, key) -> topics.add(key(entity, key)));
    return topics;
  }

  /** Whether a commit with these topics has changed nothing but tags, history or positions. */
  public static boolean leaveRowsAlone(Set<String> topics) {
    return Stream.of(CommitReason.TAG, CommitReason.PURGE, CommitReason.TIER, CommitReason.ADVANCE)
        .anyMatch(reason -> topics.contains(reason.toString()));
  }

  public static String join(Set<String> topics) {
    return String.join(" ", topics);
  }

  public static Set<String> split(String text) {
    return Set.copyOf(Splitter.on(' ').splitToList(text));
  }

  /** Long names that begin alike share a topic, which can only make a view stale too soon. */
  private static String escape(String name) {
    return URLEncoder.encode(Ascii.truncate(name, 80, ""), UTF_8);
  }
}
