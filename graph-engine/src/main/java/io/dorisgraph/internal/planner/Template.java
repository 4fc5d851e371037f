package io.dorisgraph.internal.planner;

import io.dorisgraph.internal.lowering.DeclinedException;
import io.dorisgraph.internal.lowering.builder.Binder;
import io.dorisgraph.internal.lowering.builder.LoweredQuery;
import io.dorisgraph.internal.sql.dialect.GraphDialect;
import io.dorisgraph.internal.sql.plan.Literal;
import io.dorisgraph.internal.sql.render.SqlTemplate;
import io.dorisgraph.internal.store.read.Statement;
import java.util.List;
import java.util.function.Supplier;

/**
 * What has come of lowering a plan, for all arguments that its binder accepts: a statement with
 * parameters, or the reason why there is none.
 */
sealed interface Template {
  Binder binder();

  /** The statement is rendered when it is first needed. */
  record Lowered(Binder binder, LoweredQuery query, Supplier<Rendered> rendered)
      implements Template {}

  record Declined(Binder binder, DeclinedException reason) implements Template {}

  /** A statement whose text still has gaps. */
  record Rendered(Statement statement, SqlTemplate sql) {
    Rendered(Statement statement) {
      this(statement, new SqlTemplate(statement.sql()));
    }

    Statement fill(List<Literal> values, GraphDialect dialect) {
      return statement.withSql(sql.fill(values, dialect));
    }
  }
}
