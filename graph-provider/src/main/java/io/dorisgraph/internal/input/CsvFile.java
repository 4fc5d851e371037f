package io.dorisgraph.internal.input;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Suppliers;
import io.dorisgraph.internal.row.Entity;
import io.dorisgraph.internal.row.Field;
import io.dorisgraph.internal.store.SetKeys;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
  private Table table;

  CsvFile(Path path, CsvLayout layout, ReadOptions options, ColumnFlags flags) {
    this.path = path;
    this.options = options;
    this.layout = layout;
    try {
      String label = FileName.of(path).label();
      this.table =
          new Table(
              Header.parse(layout.names(), ColumnSyntax.CSV, flags, label),
              new Spelling(options.conventions(), () -> survey.get().shown()),
              options.arraySeparator(),
              true);
    } catch (BadRow e) {
      throw e.at(path + (layout.isGiven() ? ", --header" : ", line " + layout.header().line()));
    }
    this.rows = new CsvRows(path, layout, table.header().columns(), options);
    this.setKeys = table.header().setKeys();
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
    return UsualNames.sureEnds(names)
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
  public Map<Key, CellType> declared() {
    Entity entity = holds() == Holds.VERTICES ? Entity.VERTEX : Entity.EDGE;
    Map<Key, CellType> types = new HashMap<>();
    for (Column column : table.header().columns()) {
      Column.Property property = column.property();
      if (property != null && (property.type() != null || !table.header().isPlain())) {
        types.put(
            new Key(entity, property.key()), requireNonNullElse(property.type(), CellType.STRING));
      }
    }
    return types;
  }

  @Override
  public Source withTypes(Map<Key, CellType> types) {
    table = table.inferring(types);
    return this;
  }

  @Override
  public void read(Consumer<Entry> action, LongConsumer progress) {
    rows.forEach(
        record ->
            action.accept(
                Entry.atLine(
                    layout.skippedLines() + record.line(),
                    () -> layout.dialect().join(record),
                    () -> table.parse(rows.cells(record)))),
        progress);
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
                rows.cells(record),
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
