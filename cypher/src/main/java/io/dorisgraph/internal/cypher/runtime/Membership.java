package io.dorisgraph.internal.cypher.runtime;

import io.dorisgraph.internal.cypher.value.Comparisons;
import io.dorisgraph.internal.cypher.value.CypherElement;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The operator IN. A long list that it meets twice in a row is put into a hash set. */
public final class Membership implements Evaluator {
  private static final int SHORT = 8;

  private record Seen(List<?> list, @Nullable Set<@Nullable Object> keys) {}

  private final Evaluator member;
  private final Evaluator list;

  public Membership(Evaluator member, Evaluator list) {
    this.member = member;
    this.list = list;
  }

  @Override
  public @Nullable Object of(Run run) {
    Object sought = member.of(run);
    List<?> members = Iterations.list(list.of(run));
    if (members == null) {
      return null;
    }
    boolean isSimple =
        sought instanceof CypherElement || sought instanceof Long || sought instanceof String;
    Set<@Nullable Object> keys = isSimple && members.size() > SHORT ? keys(run, members) : null;
    if (keys != null) {
      return keys.contains(sought) ? Boolean.TRUE : keys.contains(null) ? null : Boolean.FALSE;
    }
    Boolean found = false;
    for (Object each : members) {
      run.tick();
      Boolean equal = Comparisons.equal(sought, each);
      if (equal == null) {
        found = null;
      } else if (equal) {
        return true;
      }
    }
    return found;
  }

  @SuppressWarnings("ReferenceEquality") // Comparing the lists would take as long as the search.
  private @Nullable Set<@Nullable Object> keys(Run run, List<?> members) {
    Seen last = (Seen) run.memos.get(this);
    if (last == null || last.list != members) {
      run.memos.put(this, new Seen(members, null));
      return null;
    } else if (last.keys != null) {
      return last.keys;
    }
    Set<@Nullable Object> keys = new HashSet<>();
    members.forEach(each -> keys.add(Comparisons.key(each)));
    run.memos.put(this, new Seen(members, keys));
    return keys;
  }
}
