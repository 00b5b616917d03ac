-- Documents are now written as {"v4": ...}. Older releases cannot read those, and this file makes them refuse the database.
SELECT 1;
