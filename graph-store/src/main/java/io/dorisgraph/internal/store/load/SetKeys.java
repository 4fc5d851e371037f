package io.dorisgraph.internal.store.load;

import com.google.common.collect.Sets;
import java.util.Set;

/**
 * The keys under which a row adds to the values of earlier rows with its vertex's id, as in
 * Neptune's format.
 *
 * @param declared those that the file calls sets
 * @param implied those that are sets only by the format's default
 */
public record SetKeys(Set<String> declared, Set<String> implied) {
  public static final SetKeys NONE = new SetKeys(Set.of(), Set.of());

  /** A user who says what to do with duplicates overrules the format's default. */
  Set<String> under(LoadPolicy.OnDuplicate action) {
    return action == LoadPolicy.OnDuplicate.FAIL ? Sets.union(declared, implied) : declared;
  }
}
