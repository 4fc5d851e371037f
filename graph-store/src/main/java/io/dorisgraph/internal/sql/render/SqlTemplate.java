package io.dorisgraph.internal.sql.render;

import com.google.common.base.Splitter;
import io.dorisgraph.internal.sql.dialect.GraphDialect;
import io.dorisgraph.internal.sql.plan.Literal;
import io.dorisgraph.internal.sql.plan.Parameter;
import java.util.List;

/**
 * A rendered statement with a gap for each parameter. The gaps are filled with literals, since
 * neither engine runs a prepared statement sooner: see "Parameters" in docs/architecture.md.
 */
public final class SqlTemplate {
  /** No dialect writes this character, not even within a text. */
  private static final char MARK = '\0';

  /** Text and the index of a parameter, in turns. */
  private final List<String> pieces;

  /** Takes what {@link Renderer} has written. */
  public SqlTemplate(String rendered) {
    this.pieces = Splitter.on(MARK).splitToList(rendered);
  }

  static String placeholder(Parameter parameter) {
    return MARK + Integer.toString(parameter.index()) + MARK;
  }

  /** Takes the value of each parameter, by its index. */
  public String fill(List<Literal> values, GraphDialect dialect) {
    StringBuilder sql = new StringBuilder(pieces.get(0));
    for (int i = 1; i < pieces.size(); i += 2) {
      Literal value = values.get(Integer.parseInt(pieces.get(i)));
      sql.append(dialect.literal(value.value(), value.type())).append(pieces.get(i + 1));
    }
    return sql.toString();
  }
}
