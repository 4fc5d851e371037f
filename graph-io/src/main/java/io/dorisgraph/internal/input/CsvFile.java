package io.dorisgraph.internal.input;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Suppliers;
import com.google.common.collect.Iterables;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.row.Field;
import io.dorisgraph.internal.store.load.SetKeys;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;

/** A CSV file whose layout has been found. */
final class CsvFile implements Inferable {
  private final Path path;
  private final ReadOptions options;
  private final CsvLayout layout;
  private final CsvRows rows;
  private final Supplier<CsvSurvey> survey = Suppliers.memoize(this::readSurvey);
  private final SetKeys setKeys;
  private final Consumer<String> notices;
  private Table table;
  private Apostrophes apostrophes;
  private boolean hasNotedApostrophe;

  CsvFile(
      Path path,
      CsvLayout layout,
      ReadOptions options,
      ColumnFlags flags,
      Consumer<String> notices) {
    this.path = path;
    this.options = options;
    this.layout = layout;
    this.notices = notices;
    this.apostrophes = Apostrophes.of(layout.header());
    try {
      String label = FileName.of(path).label();
      this.table =
          new Table(
              Header.parse(layout.names(), ColumnSyntax.CSV, flags, label),
              new CellLocale(options.conventions(), () -> survey.get().shown()),
              options.arraySeparator(),
              true);
    } catch (BadRow e) {
      throw e.at(path + (layout.isGiven() ? ", --header" : ", line " + layout.header().line()));
    }
    this.rows = new CsvRows(path, layout, table.header().columns(), options);
    this.setKeys = table.header().setKeys();
  }

  Apostrophes apostrophes() {
    return apostrophes;
  }

  /** Takes what the headers of all CSV files in the load say. */
  void settleApostrophes(Set<Apostrophes> all) {
    apostrophes = apostrophes.among(all);
  }

  @Override
  public Path path() {
    return path;
  }

  @Override
  public String format() {
    return "CSV";
  }

  @Override
  public Optional<String> column(Field field) {
    return table.header().describe(field);
  }

  @Override
  public Holds holds() {
    return table.header().holds();
  }

  @Override
  public SetKeys setKeys() {
    return setKeys;
  }

  @Override
  public List<String> notices() {
    List<String> names = layout.names();
    return CommonColumnNames.sureEnds(names)
        .filter(ends -> table.header().isPlain() && holds() == Holds.VERTICES)
        .map(
            ends ->
                List.of(
                    "it is read as vertices, since --id names a column of it. If it holds edges, add "
                        + ends.asFlags(names)))
        .orElse(layout.notices());
  }

  @Override
  public Map<Key, ColumnSurvey> survey() {
    return infersTypes() ? survey.get().columns() : Map.of();
  }

  @Override
  public Map<Key, CellType> declared(Set<Key> wanted) {
    Entity entity = holds() == Holds.VERTICES ? Entity.VERTEX : Entity.EDGE;
    Map<Key, CellType> types = new HashMap<>();
    for (Column column : table.header().columns()) {
      Column.Property property = column.property();
      if (property != null && (property.type() != null || !table.header().isPlain())) {
        CellType type = requireNonNullElse(property.type(), CellType.STRING);
        types.put(new Key(entity, property.key()), type);
        Key ofVertices = new Key(Entity.VERTEX, property.key());
        // Only the rows show whether a table of edges has vertices too, so that is asked last.
        if (entity == Entity.EDGE
            && wanted.contains(ofVertices)
            && table.header().fields().containsKey(Field.ID)
            && survey.get().isFilledByVertex(column)) {
          types.put(ofVertices, type);
        }
      }
    }
    return types;
  }

  @Override
  public InputFile withTypes(Map<Key, CellType> types) {
    table = table.inferring(types);
    return this;
  }

  @Override
  public void read(Consumer<RawRecord> action, LongConsumer progress) {
    noteApostrophe(layout.header().line(), layout.header().texts());
    rows.forEach(
        record -> {
          long line = layout.skippedLines() + record.line();
          noteApostrophe(line, record.texts());
          action.accept(
              RawRecord.atLine(
                  line,
                  () -> layout.dialect().join(record),
                  () -> table.parse(rows.cells(record, apostrophes))));
        },
        progress);
  }

  /** Names the first cell that looks guarded, unless the header leaves no doubt about it. */
  private void noteApostrophe(long line, List<String> cells) {
    if (hasNotedApostrophe || apostrophes.evidence() == Apostrophes.Evidence.SURE) {
      return;
    }
    int index = Iterables.indexOf(cells, CsvText::looksGuarded);
    if (index >= 0) {
      hasNotedApostrophe = true;
      notices.accept(
          "%s, line %d, column %d: %s"
              .formatted(path, line, index + 1, apostrophes.notice(cells.get(index))));
    }
  }

  private boolean infersTypes() {
    return options.infersTypes()
        && table.header().isPlain()
        && table.header().columns().stream()
            .map(Column::property)
            .anyMatch(property -> property != null && property.type() == null);
  }

  /** Reads the whole file once more. A row that cannot be loaded says nothing of the others. */
  private CsvSurvey readSurvey() {
    CsvSurvey found = new CsvSurvey(table, layout.dialect().separator(), infersTypes());
    rows.forEach(
        record -> {
          if (Thread.interrupted()) {
            throw new TraversalInterruptedException();
          }
          try {
            found.add(
                rows.cells(record, apostrophes),
                record.texts(),
                () -> path + ", line " + (layout.skippedLines() + record.line()));
          } catch (BadRow e) {
            // It is reported when the file is loaded.
          }
        },
        count -> {});
    return found;
  }
}
