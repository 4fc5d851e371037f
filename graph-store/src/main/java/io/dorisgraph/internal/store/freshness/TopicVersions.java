package io.dorisgraph.internal.store.freshness;

import com.google.common.collect.Sets;
import io.dorisgraph.internal.layout.table.CommitTable;
import io.dorisgraph.internal.metadata.ChangeTopics;
import io.dorisgraph.internal.store.stream.CommitListener;
import io.dorisgraph.internal.store.stream.CommitNotice;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/**
 * Says whether something that was built as of a commit is still true: a view, a search index, or an
 * entry of the shared cache. It keeps a {@link ChangeMark} for each of a world's {@link
 * ChangeTopics}.
 */
public final class TopicVersions implements CommitListener {
  private record Key(String world, String topic) {}

  private final Map<Key, ChangeMark> marks = new ConcurrentHashMap<>();

  /** Whether a later commit has changed any of the topics, or one that is being written will. */
  public boolean hasChanged(String world, Set<String> topics, long commit) {
    return hasChanged(world, ChangeTopics.ALL, commit)
        || topics.stream().anyMatch(topic -> hasChanged(world, topic, commit));
  }

  /** The same for any commit to the world. */
  public boolean hasChanged(String world, long commit) {
    return hasChanged(world, ChangeTopics.ANY, commit);
  }

  /** The last commit to a world, unless another is being written to it. */
  public OptionalLong lastCommitTo(String world) {
    ChangeMark mark = marks.get(new Key(world, ChangeTopics.ANY));
    return mark == null ? OptionalLong.of(0) : mark.settled();
  }

  @Override
  public void beforeWrite(CommitNotice commit) {
    commit
        .parts()
        .forEach(part -> forEachMark(part.world(), part.topics(), ChangeMark::beginWrite));
  }

  @Override
  public void afterWrite(CommitNotice commit, boolean written) {
    long position = written ? commit.number() : 0;
    commit
        .parts()
        .forEach(part -> forEachMark(part.world(), part.topics(), mark -> mark.endWrite(position)));
  }

  @Override
  public void onFound(long after, long upTo, List<CommitTable.TopicRow> topics) {
    topics.forEach(row -> forEachMark(row.world(), row.topics(), mark -> mark.note(row.commit())));
  }

  private boolean hasChanged(String world, String topic, long commit) {
    ChangeMark mark = marks.get(new Key(world, topic));
    return mark == null ? commit < 0 : !mark.isUnchangedAfter(commit);
  }

  private void forEachMark(String world, Set<String> topics, Consumer<ChangeMark> action) {
    for (String topic : Sets.union(topics, Set.of(ChangeTopics.ANY))) {
      action.accept(marks.computeIfAbsent(new Key(world, topic), key -> new ChangeMark()));
    }
  }
}
