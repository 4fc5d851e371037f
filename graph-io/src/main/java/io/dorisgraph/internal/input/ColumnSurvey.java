package io.dorisgraph.internal.input;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import io.dorisgraph.internal.value.Texts;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What all the cells of one column without a type show about the type that it could have. */
final class ColumnSurvey {
  /** By this many more cells of text than others, no one has meant the column as anything else. */
  private static final int CLEARLY_TEXT = 100;

  private static final Pattern FULL_GROUPS = Pattern.compile("-?\\d{3}(,\\d{3})++");
  private static final Pattern SHORT_FIRST_GROUP = Pattern.compile("-?\\d\\d?,");

  private record Sample(String cell, String place) {
    @Override
    public String toString() {
      return place + " has " + Texts.quote(cell);
    }
  }

  private final CellLocale spelling;
  private final boolean commasSeparate;
  private final Set<CellType> types = EnumSet.allOf(CellType.class);
  private final Set<Convention> shown = EnumSet.noneOf(Convention.class);
  private final Map<UntypedCell.Form, Sample> firsts = new EnumMap<>(UntypedCell.Form.class);
  private @Nullable Sample misfit;

  /** The first cell such as 101,102,103, and whether any shows that commas group thousands. */
  private @Nullable Sample fullGroups;

  private boolean showsThousands;
  private long texts;
  private long others;

  /** Takes the file's spelling, which is not asked what is shown until all cells are added. */
  ColumnSurvey(CellLocale spelling, boolean commasSeparate) {
    this.spelling = spelling;
    this.commasSeparate = commasSeparate;
  }

  void add(String text, Supplier<String> place) {
    if (CellType.INT.isAbsent(text) || texts > others + CLEARLY_TEXT) {
      return;
    }
    UntypedCell cell = UntypedCell.of(text, spelling.stated());
    texts += cell.form() == UntypedCell.Form.TEXT ? 1 : 0;
    others += cell.form() == UntypedCell.Form.TEXT ? 0 : 1;
    firsts.computeIfAbsent(cell.form(), any -> new Sample(text, place.get()));
    cell.shown().ifPresent(shown::add);
    if (text.contains(".")) {
      showsThousands = true;
    } else if (text.contains(",")) {
      showsThousands |= SHORT_FIRST_GROUP.matcher(text).lookingAt();
      if (fullGroups == null && FULL_GROUPS.matcher(text).matches()) {
        fullGroups = new Sample(text, place.get());
      }
    }
    if (types.retainAll(cell.types()) && types.isEmpty()) {
      misfit = new Sample(text, place.get());
    }
  }

  /** The types that would hold each cell unchanged, in some reading of those that are ambiguous. */
  Set<CellType> possibleTypes() {
    return obstacle().isPresent() ? ImmutableSet.of() : types;
  }

  /** The types that hold each cell as its file means it. Throws if that cannot be told. */
  Set<CellType> types() {
    Set<CellType> settled = Sets.newEnumSet(possibleTypes(), CellType.class);
    firsts.forEach(
        (form, sample) -> {
          try {
            settled.retainAll(form.settle(sample.cell(), spelling));
          } catch (BadCell e) {
            throw Content.invalid(
                sample.place(),
                "%s %s, or keep the column as text with --type NAME=string"
                    .formatted(Texts.quote(sample.cell()), e.getMessage()),
                null);
          }
        });
    return settled;
  }

  /** Whether it has a cell that speaks for a type, which NaN alone does not. */
  boolean hasEvidence() {
    return firsts.keySet().stream().anyMatch(form -> form != UntypedCell.Form.NOT_FINITE);
  }

  /** How many more of its cells look like numbers, dates or booleans than like text. */
  long balance() {
    return others - texts;
  }

  /** What its cells say of how the file writes numbers or dates. Text says nothing. */
  Set<Convention> shown() {
    return possibleTypes().isEmpty() ? ImmutableSet.of() : shown;
  }

  /** The cell for which it stays text, and its place. */
  Optional<String> obstacle() {
    if (misfit != null) {
      return Optional.of(misfit.toString());
    }
    Sample comma = firsts.get(UntypedCell.Form.DECIMAL_COMMA);
    if (comma != null && shown.contains(Convention.DECIMAL_POINT)) {
      return Optional.of(comma + " and other cells have a decimal point");
    } else if (comma != null && commasSeparate && !spelling.states(Convention.DECIMAL_COMMA)) {
      return Optional.of(comma + ", which may be a list");
    } else if (fullGroups != null
        && commasSeparate
        && !showsThousands
        && !spelling.states(Convention.DECIMAL_POINT)
        && !spelling.states(Convention.DECIMAL_COMMA)) {
      return Optional.of(fullGroups + ", which may be a list");
    }
    return Optional.ofNullable(firsts.get(UntypedCell.Form.GROUPS))
        .filter(any -> firsts.size() == 1)
        .map(groups -> groups + ", which may be a code");
  }
}
