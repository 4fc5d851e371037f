package io.dorisgraph.internal.input;

import io.dorisgraph.internal.input.CsvRecords.Cells;
import io.dorisgraph.internal.value.Texts;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * What an apostrophe in front of a formula means in a CSV file. Under a plain header and in an
 * export it is a guard, but in Neptune's and Neo4j's formats it is part of the value.
 */
record Apostrophes(boolean areGuards, Evidence evidence) {
  /** How much the header says about it. */
  enum Evidence {
    /** It is plain, or just as export writes it. */
    SURE,
    /** It has types, which export writes in lower case. */
    TYPES,
    NONE
  }

  /** The leading names of an export, and then no property or one with its type in lower case. */
  private static final Pattern EXPORTED =
      Pattern.compile(
          "(~id(,~from,~to)?,~label|:ID,:LABEL|~id:IGNORE,:START_ID,:END_ID,:TYPE)(,*$|,[^,]*:[a-z])"
              .replace(',', '\0'));

  private static final Pattern TYPE = Pattern.compile("(?<!^|\\\\):");
  private static final Pattern LOWER_CASE_TYPE = Pattern.compile("(?<!\\\\):[a-z]");

  /** An export that has no guards, but text that looks so, has its second name alone in quotes. */
  static Apostrophes of(Cells header) {
    List<String> names = header.texts();
    List<String> typed =
        names.stream()
            .filter(name -> TYPE.matcher(name).find() && !ColumnSyntax.CSV.namesAnId(name))
            .filter(name -> !name.startsWith("~id:"))
            .toList();
    boolean isExported = EXPORTED.matcher(String.join("\0", names)).lookingAt();
    if (names.stream().noneMatch(ColumnSyntax.CSV::namesAnId)) {
      return new Apostrophes(true, Evidence.SURE);
    } else if (header.quoted().get(1) && !header.quoted().get(0)) {
      return new Apostrophes(false, isExported ? Evidence.SURE : Evidence.TYPES);
    } else if (typed.isEmpty()) {
      return new Apostrophes(isExported, Evidence.NONE);
    } else if (isExported) {
      return new Apostrophes(true, Evidence.SURE);
    }
    boolean isEditedExport =
        names.containsAll(List.of("~id", "~label"))
            && typed.stream().allMatch(name -> LOWER_CASE_TYPE.matcher(name).find());
    return new Apostrophes(isEditedExport, Evidence.TYPES);
  }

  /** A header that says nothing follows the other files of its load, so that their ids match. */
  Apostrophes among(Set<Apostrophes> all) {
    List<Apostrophes> known = all.stream().filter(each -> each.evidence != Evidence.NONE).toList();
    if (evidence != Evidence.NONE
        || known.stream().map(Apostrophes::areGuards).distinct().count() > 1) {
      return this;
    } else if (known.isEmpty()) {
      return new Apostrophes(all.stream().allMatch(Apostrophes::areGuards), Evidence.NONE);
    }
    Apostrophes others = known.get(0);
    return known.size() == 1 && others.areGuards == areGuards
        ? others
        : new Apostrophes(others.areGuards, Evidence.NONE);
  }

  String read(String cell) {
    return areGuards ? CsvText.unguard(cell) : cell;
  }

  /** Says what becomes of a cell that looks guarded, and of the others like it. */
  String notice(String cell) {
    return Texts.quote(cell)
        + (areGuards
            ? " and such cells lose their apostrophe, as the file seems to be an export. To keep it, put only the header's second name in quotes."
            : " and such cells keep their apostrophe, as in Neptune's and Neo4j's formats. If it only guards a formula, remove it from the file.");
  }
}
