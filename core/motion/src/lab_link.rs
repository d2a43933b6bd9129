//! The addresses that hand a program to Jabbertoon's lab.
