package io.dorisgraph.internal.worlds;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.dorisgraph.internal.row.ElementRow;
import io.dorisgraph.internal.value.Attributes;
import io.dorisgraph.internal.value.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One id in a merge: its element in the fork, its element in the parent, and the merged result.
 * Each may be absent.
 */
final class MergeEntry {
  private final @Nullable ElementRow source;
  private final @Nullable ElementRow target;
  private @Nullable ElementRow outcome;

  /** Until more is decided, the target keeps what it has. */
  MergeEntry(@Nullable ElementRow source, @Nullable ElementRow target) {
    this.source = source;
    this.target = target;
    this.outcome = target;
  }

  @Nullable ElementRow on(Side side) {
    return side == Side.SOURCE ? source : target;
  }

  @Nullable ElementRow outcome() {
    return outcome;
  }

  /** Whether the outcome is that side's element, with any properties, or both are none. */
  boolean follows(Side side) {
    ElementRow theirs = on(side);
    return outcome == null ? theirs == null : (theirs != null && outcome.isVersionOf(theirs));
  }

  /** Makes the outcome follow a side, and returns whether that changed it. */
  @CanIgnoreReturnValue
  boolean follow(Side side) {
    if (follows(side)) {
      return false;
    }
    outcome = on(side);
    return true;
  }

  /**
   * Decides by what each side has done since the base, key by key.
   *
   * @return how the sides contradict each other, if they do. There the winner has its way.
   */
  Optional<String> decide(@Nullable ElementRow base, Side winner) {
    if (ElementRow.areAlike(base, target) || ElementRow.areAlike(source, target)) {
      outcome = source;
      return Optional.empty();
    } else if (source == null || target == null) {
      outcome = on(winner);
      ElementRow kept = requireNonNull(source == null ? target : source);
      List<String> keys = kept.attributes().keysChangedFrom(attributes(base, kept));
      return Optional.of(
          "the %s has removed it, and the %s has changed %s"
              .formatted(
                  source == null ? "fork" : "parent",
                  source == null ? "parent" : "fork",
                  keys.isEmpty() ? "it" : Texts.quote(keys)));
    } else if (!source.isVersionOf(target)) {
      outcome = on(winner);
      return Optional.of(
          "the two sides give it different "
              + (source.label().equals(target.label()) ? "ends" : "labels"));
    }

    Attributes common = attributes(base, source);
    Set<String> changedByTarget = Set.copyOf(target.attributes().keysChangedFrom(common));
    Set<String> different = Set.copyOf(source.attributes().keysChangedFrom(target.attributes()));
    List<String> contested = new ArrayList<>();
    Attributes merged = target.attributes();
    for (String key : source.attributes().keysChangedFrom(common)) {
      boolean isContested = changedByTarget.contains(key) && different.contains(key);
      if (isContested) {
        contested.add(key);
      }
      if (!isContested || winner == Side.SOURCE) {
        merged = merged.with(key, source.attributes().get(key));
      }
    }
    outcome = target.with(merged);
    return contested.isEmpty()
        ? Optional.empty()
        : Optional.of(
            (base == null
                    ? "both sides have added it, with different "
                    : "both sides have changed ")
                + Texts.quote(contested));
  }

  /** An element that has taken another's id has nothing in common with it. */
  private static Attributes attributes(@Nullable ElementRow base, ElementRow later) {
    return base != null && base.isVersionOf(later) ? base.attributes() : Attributes.NONE;
  }
}
